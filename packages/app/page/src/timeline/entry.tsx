import type { Entry, StepSummary } from '@belay/web/api'
import { useQuery } from '@tanstack/react-query'
import {
  Ban,
  Check,
  CircleHelp,
  GitBranch,
  Globe,
  LoaderCircle,
  type LucideIcon,
  Redo2,
  ShieldAlert,
  Undo2,
  X,
} from 'lucide-react'
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { go, type Scope, useAddress } from '../address.ts'
import { call } from '../client.ts'
import { Badge, LineCounts, Link, Message } from '../controls.tsx'
import { count, visible, visiblePath } from '../words.ts'

const MARKS: Record<NonNullable<Entry['outcome']> | 'undo' | 'redo', [LucideIcon, string]> = {
  ok: [Check, 'Succeeded'],
  error: [X, 'Failed'],
  denied: [Ban, 'Refused'],
  unknown: [CircleHelp, 'The outcome is not known'],
  running: [LoaderCircle, 'Has not ended'],
  undo: [Undo2, 'Undo'],
  redo: [Redo2, 'Redo'],
}

export function Outcome({ entry: { outcome, step } }: { entry: Entry }): ReactNode {
  const name = step?.kind === 'undo' || step?.kind === 'redo' ? step.kind : (outcome ?? 'unknown')
  const [Icon, label] = MARKS[name]
  return (
    <span className={`outcome ${name}`} role="img" aria-label={label} title={label}>
      <Icon />
    </span>
  )
}

/** What a call did besides changing files, and what the guards said. */
export function Facts({
  entry: { exitCode, hosts, notes, step },
  withGit,
}: {
  entry: Entry
  withGit?: boolean
}): ReactNode {
  const fact = (Icon: LucideIcon, tone: string, text: string): ReactNode => (
    <span key={text} className={`fact ${tone}`}>
      <Icon />
      <span>
        <Message text={text} />
      </span>
    </span>
  )
  return [
    exitCode ? fact(X, 'bad', `Exit status ${exitCode}`) : [],
    withGit ? (step?.git.map((text) => fact(GitBranch, 'git', text)) ?? []) : [],
    hosts.map(({ name, allowed }) => fact(Globe, allowed ? '' : 'bad', allowed ? name : `${name} was refused`)),
    notes.map(({ guard, text }) => (guard === 'error' ? fact(X, 'bad', text) : fact(ShieldAlert, 'warn', text))),
  ].flat()
}

export function EntryRow({ entry, scope }: { entry: Entry; scope?: Scope }): ReactNode {
  const { tool, summary, agent, step } = entry
  const { filter } = useAddress()
  const row = useRef<HTMLAnchorElement>(null)
  const isOpen = step !== undefined && scope?.step === step.number
  useEffect(() => void (isOpen && row.current?.scrollIntoView({ block: 'nearest' })), [isOpen])
  const body = (
    <>
      <Outcome entry={entry} />
      <span className="what">
        <span className="command">
          <b>{agent ? `${agent} › ${tool}` : tool}</b> {visible(summary)}
        </span>
        {step && <Files step={step} />}
        <Facts entry={entry} withGit />
      </span>
      {step && <span className="number">{step.number}</span>}
    </>
  )
  if (!step || step.state === 'pruned') return <div className="entry">{body}</div>

  const { number } = step
  function extend(event: MouseEvent): void {
    const from = scope?.step ?? scope?.since
    if (!event.shiftKey || from === undefined) return
    event.preventDefault()
    go({ scope: { session: filter.session, since: Math.min(from, number), through: Math.max(from, number) } })
  }
  const isInRange = scope?.since !== undefined && number >= scope.since && number <= (scope.through ?? Infinity)
  return (
    <Link
      ref={row}
      className="entry"
      data-step={number}
      data-state={step.state}
      to={{ scope: { step: number } }}
      aria-current={isOpen || isInRange}
      onClick={extend}
    >
      {body}
    </Link>
  )
}

function Files({ step: { number, files, paths, others, state } }: { step: StepSummary }): ReactNode {
  // Counting reads every file of the step, so it waits until the row is in view.
  const [isSeen, setIsSeen] = useState(false)
  const line = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (seen) => seen.some(({ isIntersecting }) => isIntersecting) && setIsSeen(true),
    )
    if (line.current) observer.observe(line.current)
    return () => observer.disconnect()
  }, [])
  const { data: counts } = useQuery({
    queryKey: ['counts', number],
    queryFn: () => call('counts', { step: number }),
    enabled: isSeen && files > 0 && state !== 'pruned',
  })
  const names = paths.map((path) => visiblePath(path.split('/').at(-1) ?? '')).join(', ')
  return (
    <span ref={line} className="files">
      {files > 0 && (
        <span className="names">{files > paths.length ? `${count(files, 'file')}: ${names}, …` : names}</span>
      )}
      {counts && <LineCounts {...counts} />}
      {others > 0 && (
        <Badge title="They changed at the same time, and may not be the agent's">{count(others, 'other')}</Badge>
      )}
      {state !== 'standing' && <Badge>{state}</Badge>}
    </span>
  )
}
