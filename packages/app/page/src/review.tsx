// The timeline, beside the changes that are chosen in it.
import type { Pulse, Turn } from '@belay/web/api'
import { type ReactNode, useState } from 'react'
import { go, keyOf, type Scope, useAddress } from './address.ts'
import { ChangesPane } from './changes/pane.tsx'
import { Empty } from './controls.tsx'
import { useMedia } from './preferences.ts'
import { useShortcuts } from './shortcuts.tsx'
import { scopeOfTurn, TimelinePane, useTimeline } from './timeline/pane.tsx'

export function Review({ pulse }: { pulse: Pulse }): ReactNode {
  const address = useAddress()
  const timeline = useTimeline(pulse)
  const { turns = [], sessions } = timeline.data ?? {}
  const isNarrow = useMedia('(width < 860px)')

  // Until something is chosen, the latest turn that has changed anything is open. It stays open when a later one begins.
  const [first, setFirst] = useState<Scope>()
  const latest = turns.find(({ entries }) =>
    entries.some(({ step }) => step && step.kind !== 'undo' && step.kind !== 'redo'),
  )
  if (!first && latest) setFirst(scopeOfTurn(latest))
  const scope = address.scope ?? (isNarrow ? undefined : first)

  const stepsOf = (some: Turn[]): number[] =>
    some.flatMap(({ entries }) => entries.flatMap(({ step }) => (step && step.state !== 'pruned' ? step.number : [])))
  const turn = turns.find(
    (one) => keyOf(scopeOfTurn(one)) === keyOf(scope) || stepsOf([one]).includes(scope?.step ?? 0),
  )
  function move(by: number): void {
    const steps = stepsOf(turns)
    const step = scope?.step ? steps[steps.indexOf(scope.step) + by] : stepsOf(turn ? [turn] : turns)[0]
    if (step) go({ scope: { step } })
  }
  useShortcuts({ j: () => move(1), k: () => move(-1), t: () => turn && go({ scope: scopeOfTurn(turn) }) })

  if (sessions?.length === 0) return <Beginning />
  return (
    <main className="review">
      <TimelinePane timeline={timeline} scope={scope} hidden={isNarrow && scope !== undefined} />
      {scope && <ChangesPane key={keyOf(scope)} scope={scope} lastStep={pulse.lastStep} canGoBack={isNarrow} />}
      {!scope && !isNarrow && timeline.data && (
        <Empty title="No changes to show">
          <p>A call that changes a file, or git, becomes a step. Its diff appears here.</p>
        </Empty>
      )}
    </main>
  )
}

function Beginning(): ReactNode {
  return (
    <main className="review">
      <Empty title="No agent has worked here yet">
        <p>Add Belay to the agent that you use, then start that agent in this folder:</p>
        <pre>belay install claude --auto</pre>
        <p>Or give Belay's own agent a task:</p>
        <pre>belay run "Fix the failing test"</pre>
        <p className="muted">Leave this page open. Each step appears as it is made.</p>
      </Empty>
    </main>
  )
}
