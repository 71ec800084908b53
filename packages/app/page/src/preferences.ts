// How the person likes the page. The browser keeps it for each port.
import { useSyncExternalStore } from 'react'

interface Preferences {
  theme?: 'light' | 'dark'
  layout?: 'split' | 'unified'
  overflow?: 'wrap' | 'scroll'
}

function subscribe(listener: () => void): () => void {
  addEventListener('storage', listener)
  return () => removeEventListener('storage', listener)
}

export function usePreference<Name extends keyof Preferences, Value = NonNullable<Preferences[Name]>>(
  name: Name,
  otherwise: NoInfer<Value>,
): [Value, (value: Value) => void] {
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(name)) as Value | null
  function set(value: Value): void {
    localStorage.setItem(name, String(value))
    dispatchEvent(new StorageEvent('storage'))
  }
  return [stored ?? otherwise, set]
}

export function useMedia(query: string): boolean {
  const media = matchMedia(query)
  const watch = (listener: () => void): (() => void) => {
    media.addEventListener('change', listener)
    return () => media.removeEventListener('change', listener)
  }
  return useSyncExternalStore(watch, () => media.matches)
}

export function useTheme(): ['light' | 'dark', (theme: 'light' | 'dark') => void] {
  return usePreference('theme', useMedia('(prefers-color-scheme: dark)') ? 'dark' : 'light')
}
