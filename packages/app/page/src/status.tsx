// The protection that `belay status` reports, and the budget.
import type { Budget, Pulse, Status } from '@belay/web/api'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Check, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { useAddress } from './address.ts'
import { call } from './client.ts'
import { Badge, Link, Message, Problem } from './controls.tsx'
import { visible, visiblePath } from './words.ts'

const PROTECTIONS = { undo: 'Undo', sandbox: 'Sandbox', network: 'Network', approval: 'Approval' } as const
const AMOUNTS = { files: 'New files', dependencies: 'New dependencies', lines: 'Changed lines' } as const

export function StatusView({ pulse: { lastStep } }: { pulse: Pulse }): ReactNode {
  const { session } = useAddress().filter
  const status = useQuery({ queryKey: ['status'], queryFn: () => call('status', {}), staleTime: 10_000 })
  const budget = useQuery({
    queryKey: ['budget', session, lastStep],
    queryFn: () => call('budget', { session }),
    placeholderData: keepPreviousData,
  })
  return (
    <main className="panel">
      <section aria-label="Protection">
        <h2>Protection</h2>
        <Problem error={status.error} />
        {status.isPending && <p className="muted">Checking…</p>}
        {status.data && <Protection status={status.data} />}
      </section>
      <section aria-label="Budget">
        <h2>Budget</h2>
        <Problem error={budget.error} />
        {budget.data === null && <p className="muted">No session has a budget yet.</p>}
        {budget.data && <Spending budget={budget.data} />}
      </section>
    </main>
  )
}

function Protection({ status: { details, gaps } }: { status: Status }): ReactNode {
  return (
    <>
      {details.map((detail) => (
        <article key={detail.name} className="card">
          <h3>{detail.title}</h3>
          {(Object.keys(PROTECTIONS) as (keyof typeof PROTECTIONS)[]).map((name) => {
            const assurance = detail[name]
            return (
              assurance && (
                <p key={name} className="assurance">
                  <span
                    className={`outcome ${assurance.given ? 'ok' : 'denied'}`}
                    role="img"
                    aria-label={assurance.given ? 'Given' : 'Not given'}
                  >
                    {assurance.given ? <Check /> : <TriangleAlert />}
                  </span>
                  <b>{PROTECTIONS[name]}</b>
                  <span>
                    <Message text={assurance.text} />
                  </span>
                </p>
              )
            )
          })}
        </article>
      ))}
      {gaps.length > 0 && (
        <article className="card">
          <h3>Not covered by undo</h3>
          {gaps.map(({ path, why }) => (
            <p key={path}>
              <code>{visiblePath(path)}</code> <span className="muted">{why}</span>
            </p>
          ))}
        </article>
      )}
    </>
  )
}

function Spending({ budget: { session, mode, used, limits, findings } }: { budget: Budget }): ReactNode {
  return (
    <article className="card">
      <p className="muted byline">
        <Badge>{mode}</Badge> <span>Session {session}</span>
      </p>
      {(Object.keys(AMOUNTS) as (keyof typeof AMOUNTS)[]).map((name) => (
        <label key={name} className="amount">
          <span>{AMOUNTS[name]}</span>
          <meter value={used[name]} max={Math.max(limits[name], used[name], 1)} high={limits[name]} optimum={0} />
          <span>
            {used[name]} of {limits[name]}
          </span>
        </label>
      ))}
      {findings.map(({ tag, path, line, message }) => (
        <p key={`${path}:${line} ${message}`}>
          <Badge tone="warn">{tag}</Badge>{' '}
          <Link to={{ view: 'changes', scope: { history: path } }}>
            {visiblePath(path)}:{line}
          </Link>{' '}
          {visible(message)}
        </p>
      ))}
    </article>
  )
}
