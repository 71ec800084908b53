import { type ReactNode, useRef } from 'react'
import { type Address, go, useAddress } from '../address.ts'
import { useShortcuts } from '../shortcuts.tsx'

export function Filters({ sessions }: { sessions: string[] }): ReactNode {
  const { filter } = useAddress()
  const { session = '', path = '', text = '' } = filter
  const search = useRef<HTMLInputElement>(null)
  useShortcuts({ '/': () => search.current?.select() })
  const set = (changed: Address['filter']): void => go({ filter: { ...filter, ...changed } }, 'replaceState')
  return (
    <search className="filters" onKeyDown={({ key, target }) => key === 'Escape' && (target as HTMLElement).blur()}>
      <input
        ref={search}
        type="search"
        aria-label="Filter by text"
        placeholder="Filter by prompt or command"
        value={text}
        onChange={({ target }) => set({ text: target.value })}
      />
      <input
        type="search"
        aria-label="Filter by path"
        placeholder="Path"
        value={path}
        onChange={({ target }) => set({ path: target.value })}
      />
      <select aria-label="Filter by session" value={session} onChange={({ target }) => set({ session: target.value })}>
        <option value="">All sessions</option>
        {[...new Set([...sessions, session])].filter(Boolean).map((id) => (
          <option key={id}>{id}</option>
        ))}
      </select>
    </search>
  )
}
