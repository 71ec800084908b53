// Lets any view start an undo or a redo, and reports the last one with the way back.
import type { Plan, Requests } from '@belay/web/api'
import { useQueryClient } from '@tanstack/react-query'
import { X } from 'lucide-react'
import { createContext, type ReactNode, use, useState } from 'react'
import { IconButton, Message } from '../controls.tsx'
import { UndoDialog } from './dialog.tsx'

export interface Intent extends Pick<Requests['preview'], 'kind' | 'selection'> {
  /** Such as "step 4". */
  what: string
}

const Ask = createContext<(intent: Intent) => void>(() => {})

export const useUndo = (): ((intent: Intent) => void) => use(Ask)

export function Undoing({ children }: { children: ReactNode }): ReactNode {
  const queries = useQueryClient()
  const [intent, setIntent] = useState<Intent>()
  const [last, setLast] = useState<{ intent: Intent; plan?: Plan; failure?: string }>()
  function finish(done: Intent, plan: Plan): void {
    setLast({ intent: done, plan })
    queries.invalidateQueries({ queryKey: ['pulse'] })
  }
  return (
    <Ask value={setIntent}>
      {children}
      {intent && (
        <UndoDialog
          intent={intent}
          onDone={(plan) => finish(intent, plan)}
          onFailed={(failure) => setLast({ intent, failure })}
          onClose={() => setIntent(undefined)}
        />
      )}
      <div role="status">
        {last && (
          <div className="toast">
            <div>
              {last.failure === undefined ? (
                `${last.intent.kind === 'undo' ? 'Undid' : 'Redid'} ${last.intent.what}.`
              ) : (
                <Message text={`Could not ${last.intent.kind} ${last.intent.what}. ${last.failure}`} />
              )}
              {last.plan?.reinstall.map((command) => (
                <p key={command}>
                  To bring the dependencies in line, run <code>{command}</code>
                </p>
              ))}
            </div>
            {last.intent.kind === 'undo' && last.plan?.step && (
              <button
                type="button"
                onClick={() =>
                  setIntent({ kind: 'redo', what: last.intent.what, selection: { step: last.plan?.step } })
                }
              >
                Redo…
              </button>
            )}
            <IconButton icon={X} label="Dismiss" onClick={() => setLast(undefined)} />
          </div>
        )}
      </div>
    </Ask>
  )
}
