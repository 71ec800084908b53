import type { Entry, Pulse, Timeline, Turn } from '@belay/web/api'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { type ReactNode, useRef, useState } from 'react'
import { keyOf, type Scope, useAddress } from '../address.ts'
import { call } from '../client.ts'
import { Empty, Link, Problem } from '../controls.tsx'
import { count, timeOf, visible } from '../words.ts'
import { EntryRow } from './entry.tsx'
import { Filters } from './filters.tsx'

const PAGE = 60

export const scopeOfTurn = ({ session, time }: Turn): Scope => ({ session, turn: time })

interface LoadedTimeline {
  data?: Timeline
  error: Error | null
  showOlder(): void
}

export function useTimeline({ lastStep, logStamp }: Pulse): LoadedTimeline {
  const { filter } = useAddress()
  const filterKey = JSON.stringify(filter)
  const [limits, setLimits] = useState<Record<string, number>>({})
  const limit = limits[filterKey] ?? PAGE
  // New entries must not push out the oldest that is shown, which may be the one that is being read.
  const oldest = useRef(new Map<string, number>())
  const { data, error, isPlaceholderData } = useQuery({
    queryKey: ['timeline', filter, limit, lastStep, logStamp],
    async queryFn() {
      const timeline = await call('timeline', { ...filter, limit, until: oldest.current.get(filterKey) })
      const last = timeline.turns.at(-1)
      if (last) oldest.current.set(filterKey, last.entries.at(-1)?.time ?? last.time)
      return timeline
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  function showOlder(): void {
    const shown = data?.turns.reduce((sum, { entries }) => sum + entries.length + 1, 0) ?? 0
    if (!isPlaceholderData) setLimits({ ...limits, [filterKey]: shown + 2 * PAGE })
  }
  return { data, error, showOlder }
}

export function TimelinePane({
  timeline,
  scope,
  hidden,
}: {
  timeline: LoadedTimeline
  scope?: Scope
  hidden: boolean
}): ReactNode {
  const { data, error, showOlder } = timeline
  return (
    <section className="timeline" aria-label="Timeline" inert={hidden}>
      <Filters sessions={data?.sessions ?? []} />
      <div className="turns">
        <Problem error={error} />
        {data?.turns.map((turn, index) => (
          <TurnSection
            key={keyOf(scopeOfTurn(turn))}
            turn={turn}
            scope={scope}
            namesSession={data.turns[index - 1]?.session !== turn.session}
          />
        ))}
        {data?.turns.length === 0 && (
          <Empty title="Nothing matches">
            <Link to={{ filter: {} }}>Clear the filters</Link>
          </Empty>
        )}
        {data?.hasMore && (
          <button type="button" className="older" onClick={showOlder}>
            Show older
          </button>
        )}
      </div>
    </section>
  )
}

function TurnSection({ turn, scope, namesSession }: { turn: Turn; scope?: Scope; namesSession: boolean }): ReactNode {
  const { filter } = useAddress()
  const { session, time, prompt, entries } = turn
  const link = (to: Scope): { to: { scope: Scope }; 'aria-current': boolean } => ({
    to: { scope: to },
    'aria-current': keyOf(to) === keyOf(scope),
  })
  const row = (entry: Entry): ReactNode => <EntryRow key={entry.key} entry={entry} scope={scope} />
  return (
    <section className="turn">
      {namesSession && (
        <Link className="session" title="All that this session changed" {...link({ session })}>
          Session {session}
        </Link>
      )}
      <h2>
        <Link className="prompt" title="All that this turn changed" {...link(scopeOfTurn(turn))}>
          <span className={prompt === undefined ? 'muted' : undefined}>
            {visible(prompt ?? 'Calls without a prompt')}
          </span>
          <time>{timeOf(time)}</time>
        </Link>
      </h2>
      {runsOf(entries).flatMap((run) =>
        filter.text || !run.every(isQuiet) ? (
          run.map(row)
        ) : (
          // The oldest call names the fold, since newer ones may still join it.
          <details key={run.at(-1)?.key} className="fold">
            <summary>{count(run.length, 'call')} changed nothing</summary>
            {run.map(row)}
          </details>
        ),
      )}
    </section>
  )
}

function isQuiet({ step, outcome, isLasting, notes, hosts }: Entry): boolean {
  const isNoted = notes.some(({ guard }) => guard !== 'error')
  return !step && !isLasting && !isNoted && hosts.length === 0 && outcome !== 'running' && outcome !== 'denied'
}

/** Quiet calls that follow each other are one run. Every other entry is a run by itself. */
function runsOf(entries: Entry[]): Entry[][] {
  const runs: Entry[][] = []
  for (const entry of entries) {
    const last = runs.at(-1)
    if (last?.[0] && isQuiet(last[0]) && isQuiet(entry)) last.push(entry)
    else runs.push([entry])
  }
  return runs
}
