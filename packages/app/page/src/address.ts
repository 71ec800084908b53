// What the page shows is in its address, so a reload and the back button keep it.
import type { Requests } from '@belay/web/api'
import { useMemo, useSyncExternalStore } from 'react'

/** Which changes are open. */
export type Scope = Omit<Requests['changes'], 'pinned'>

export interface Address {
  view: 'changes' | 'questions' | 'status'
  filter: Pick<Requests['timeline'], 'session' | 'path' | 'text'>
  scope?: Scope
  /** The id of the file that the diff was last moved to. */
  file?: string
}

function parse(search: string): Address {
  const query = new URLSearchParams(search)
  const text = (name: string): string | undefined => query.get(name) || undefined
  const number = (name: string): number | undefined =>
    /^\d{1,15}$/.test(query.get(name) ?? '') ? Number(query.get(name)) : undefined
  const scope = {
    step: number('step'),
    session: text('of'),
    turn: number('turn'),
    since: number('since'),
    through: number('to'),
    history: text('history'),
  }
  return {
    view: (['questions', 'status'] as const).find((view) => view === text('view')) ?? 'changes',
    filter: { session: text('session'), path: text('path'), text: text('text') },
    scope: Object.values(scope).some((value) => value !== undefined) ? scope : undefined,
    file: text('file'),
  }
}

/** The present address, with these parts replaced. */
export function hrefOf(changed: Partial<Address>): string {
  const {
    view,
    filter,
    scope = {},
    file,
  } = { ...parse(location.search), ...('scope' in changed && { file: undefined }), ...changed }
  const { session: of, through: to, ...steps } = scope
  const fields = Object.entries({ view: view === 'changes' ? undefined : view, ...filter, of, ...steps, to, file })
  const query = new URLSearchParams(
    fields.flatMap(([name, value = '']) => (value === '' ? [] : [[name, String(value)]])),
  )
  return query.size > 0 ? `/?${query}` : '/'
}

export function keyOf({ step, session, turn, since, through, history }: Scope = {}): string {
  return JSON.stringify([step, session, turn, since, through, history])
}

export function go(changed: Partial<Address>, how: 'pushState' | 'replaceState' = 'pushState'): void {
  const href = hrefOf(changed)
  if (href === location.pathname + location.search) return
  history[how](null, '', href)
  dispatchEvent(new PopStateEvent('popstate'))
}

function subscribe(listener: () => void): () => void {
  addEventListener('popstate', listener)
  return () => removeEventListener('popstate', listener)
}

export function useAddress(): Address {
  const search = useSyncExternalStore(subscribe, () => location.search)
  return useMemo(() => parse(search), [search])
}
