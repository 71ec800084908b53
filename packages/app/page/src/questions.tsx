import type { Grant, Pulse, Questions, Requests } from '@belay/web/api'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { call } from './client.ts'
import { Badge, Message, Problem } from './controls.tsx'
import { timeOf, visible } from './words.ts'

/** A question that has just appeared or moved may be under a click that was meant for another. */
const SETTLE_MS = 600

const ANSWERS: Record<Requests['answer']['answer'], string> = {
  once: 'Allow once',
  task: 'Allow for this task',
  always: 'Always allow',
  reject: 'Refuse',
}
const GIVEN: Record<Grant['status'], string> = {
  request: '',
  once: 'once',
  task: 'for a task',
  always: 'always',
  refused: 'refused',
}

export function QuestionsView({ pulse: { locked } }: { pulse: Pulse }): ReactNode {
  const queries = useQueryClient()
  const { data, error } = useQuery({
    queryKey: ['questions'],
    queryFn: () => call('questions', {}),
    refetchInterval: 1000,
    gcTime: 0,
  })
  const decide = useMutation({
    mutationFn: (send: () => Promise<Questions>) => send(),
    onSuccess: (questions) => queries.setQueryData(['questions'], questions),
    onSettled: () => queries.invalidateQueries({ queryKey: ['pulse'] }),
  })
  const { waiting = [], elsewhere = [], grants = [] } = data ?? {}
  const { requests = [], given = [] } = Object.groupBy(grants, ({ status }) =>
    status === 'request' ? 'requests' : 'given',
  )
  const shown = [...waiting, ...requests].map(({ id }) => id).join()
  const [settled, setSettled] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shown), SETTLE_MS)
    return () => clearTimeout(timer)
  }, [shown])

  const button = (label: string, approves: boolean, send: () => Promise<Questions>): ReactNode => (
    <button
      key={label}
      type="button"
      className={label === ANSWERS.once ? 'primary' : undefined}
      disabled={decide.isPending || settled !== shown || (approves && locked !== undefined)}
      onClick={() => decide.mutate(send)}
    >
      {label}
    </button>
  )
  const grant = (label: string, id: string, action: Requests['grant']['action']): ReactNode =>
    button(label, action !== 'revoke', () => call('grant', { id, action }))
  return (
    <main className="panel">
      {locked && (
        <div className="callout warn">
          {locked.reason} To confirm that it is yours, run this in a terminal:
          <pre>{locked.command}</pre>
        </div>
      )}
      <Problem error={error ?? decide.error} />
      <section aria-label="Open questions">
        <h2>Open questions</h2>
        {data && shown === '' && <p className="muted">Belay has no question for you.</p>}
        {waiting.map(({ id, tool, detail, reasons, answers, ...about }) => (
          <Card
            key={id}
            {...about}
            badge={<Badge tone="warn">the agent is waiting</Badge>}
            call={`${tool} ${detail}`}
            reason={reasons.join('\n')}
          >
            {answers.map((answer) =>
              button(ANSWERS[answer], answer !== 'reject', () => call('answer', { id, answer })),
            )}
          </Card>
        ))}
        {requests.map(({ id, summary, ...about }) => (
          <Card key={id} {...about} badge={<Badge>runs when the agent tries again</Badge>} call={summary}>
            {grant(ANSWERS.once, id, 'once')}
            {about.reach && grant(ANSWERS.always, id, 'always')}
            {grant('Dismiss', id, 'revoke')}
          </Card>
        ))}
      </section>
      {elsewhere.length > 0 && (
        <section aria-label="Asked in your agent">
          <h2>Asked in your agent</h2>
          {elsewhere.map(({ id, summary, ...about }) => (
            <Card key={id} {...about} badge={<Badge>answer it there</Badge>} call={summary} />
          ))}
        </section>
      )}
      <section aria-label="Grants">
        <h2>Grants</h2>
        {data && given.length === 0 && (
          <p className="muted">An answer that lasts is listed here, where you can revoke it.</p>
        )}
        {given.map(({ id, summary, status, ...about }) => (
          <Card
            key={id}
            {...about}
            badge={<Badge tone={status === 'refused' ? 'bad' : 'good'}>{GIVEN[status]}</Badge>}
            call={summary}
            isGiven
          >
            {grant('Revoke', id, 'revoke')}
          </Card>
        ))}
      </section>
    </main>
  )
}

interface CardProps {
  badge: ReactNode
  call: string
  reason: string
  reach?: string
  session: string
  time?: number
  isGiven?: boolean
  children?: ReactNode
}

function Card({ badge, call: text, reason, reach, session, time, isGiven, children }: CardProps): ReactNode {
  return (
    <article className="card">
      <p className="muted byline">
        {badge}
        {time && <span>{timeOf(time)}</span>}
        <span>Session {session}</span>
      </p>
      <pre>{visible(text)}</pre>
      <p className="reason">
        <Message text={reason} />
      </p>
      {reach && (
        <p className="muted">
          {isGiven ? 'It covers' : '“Always” would cover'} <Message text={reach} />.
        </p>
      )}
      {children && <div className="buttons">{children}</div>}
    </article>
  )
}
