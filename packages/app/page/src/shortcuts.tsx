import { type ReactNode, useEffect, useEffectEvent } from 'react'
import { Dialog } from './controls.tsx'

const SHEET = {
  Move: {
    j: 'Older step',
    k: 'Newer step',
    t: 'The whole turn',
    n: 'Next file',
    p: 'Previous file',
    h: 'History of this file',
    '/': 'Filter the timeline',
  },
  'Take back': { u: 'Undo what is open', f: 'Undo this file', r: 'Redo what is open' },
  Show: {
    s: 'Side by side or unified',
    w: 'Wrap long lines',
    b: 'File tree',
    d: 'Light or dark',
    1: 'Changes',
    2: 'Questions',
    3: 'Status',
    '?': 'This sheet',
  },
} as const

type Key = { [Group in keyof typeof SHEET]: keyof (typeof SHEET)[Group] }[keyof typeof SHEET]

/** The keys work while the component is shown, but not in a text field or behind a dialog. */
export function useShortcuts(actions: Partial<Record<Key, () => unknown>>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const [target] = event.composedPath()
    const isTyping = target instanceof Element && target.matches('input, select, textarea')
    const action = actions[event.key as Key]
    if (!action || isTyping || event.metaKey || event.ctrlKey || event.altKey || document.querySelector('dialog[open]'))
      return
    event.preventDefault()
    action()
  })
  useEffect(() => {
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])
}

export function HelpSheet({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" className="help" onClose={onClose}>
      <div className="groups">
        {Object.entries(SHEET).map(([group, keys]) => (
          <section key={group}>
            <h3>{group}</h3>
            {Object.entries(keys).map(([key, meaning]) => (
              <p key={key}>
                <kbd>{key}</kbd> {meaning}
              </p>
            ))}
          </section>
        ))}
      </div>
      <p className="muted">Shift-click a step to see all from the open step to that one.</p>
    </Dialog>
  )
}
