// Shows what an undo or a redo would change, takes the person's choices, and then does just that.
import type { Plan } from '@belay/web/api'
import { useMutation, useQuery } from '@tanstack/react-query'
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import { call } from '../client.ts'
import { Badge, Dialog, Message, Problem } from '../controls.tsx'
import { Diff } from '../diff/diff.tsx'
import { usePatches } from '../diff/patches.ts'
import { count, visible, visiblePath } from '../words.ts'
import { Check, type Choice, Conflict } from './choices.tsx'
import type { Intent } from './undoing.tsx'

const CHANGED = 'The workspace has changed since the preview, so nothing was done.'

interface UndoDialogProps {
  intent: Intent
  onDone(plan: Plan): void
  /** It was refused, or has failed, after the dialog was closed. */
  onFailed(reason: string): void
  onClose(): void
}

export function UndoDialog({
  intent: { kind, what, selection: first },
  onDone,
  onFailed,
  onClose,
}: UndoDialogProps): ReactNode {
  const verb = kind === 'undo' ? 'Undo' : 'Redo'
  const form = useRef<HTMLFormElement>(null)
  const [selection, setSelection] = useState(first)
  const preview = useQuery({
    queryKey: ['preview', kind, selection],
    queryFn: () => call('preview', { kind, selection }),
    placeholderData: (earlier) => earlier,
    gcTime: 0,
  })
  const plan = preview.data
  const { actions = [], obstacles = [], seal = '' } = plan ?? {}

  // A choice holds only for the plan in which it was made.
  const [made, setMade] = useState({ seal, choices: new Map<string, Choice>(), overrides: false })
  if (made.seal !== seal) setMade({ seal, choices: new Map(), overrides: false })
  const conflicts = actions.filter(({ conflict }) => conflict)
  const keep = [...made.choices].flatMap(([path, choice]) => (choice === 'keep' ? path : []))
  const force = made.overrides || keep.length < conflicts.length
  const isDecided = conflicts.every(({ path }) => made.choices.has(path)) && (obstacles.length === 0 || made.overrides)
  const changing = actions.filter(({ path }) => !keep.includes(path))
  const isIdle = changing.length + (plan?.git.length ?? 0) === 0 && (keep.length > 0 || selection.hunk !== undefined)
  const isReady = plan && plan.status !== 'nothing' && !isIdle && !plan.isImpossible && isDecided && !preview.isFetching

  // Enter confirms a plan that needs no choice. Once the person has begun to choose, the focus is theirs.
  const confirm = useRef<HTMLButtonElement>(null)
  const isPlain = Boolean(isReady) && selection === first && conflicts.length + obstacles.length === 0
  useEffect(() => void (isPlain && confirm.current?.focus()), [isPlain])

  const revert = useMutation({
    mutationFn: () => call('revert', { kind, selection, seal, keep, force }),
    async onSuccess(result) {
      if (result.status !== 'done') return void (form.current ? await preview.refetch() : onFailed(CHANGED))
      onDone(result)
      form.current?.requestSubmit()
    },
    onError: (error) => form.current ?? onFailed(error.message),
  })

  const heading = plan && (
    <div className="summary">
      {revert.data && revert.data.status !== 'done' && (
        <p className="callout warn" role="alert">
          {CHANGED} This is the new preview.
        </p>
      )}
      <p>{describe({ ...plan, actions: changing }, kind)}</p>
      {changing.map(
        ({ path, isFolder, removes }) =>
          isFolder && (
            <p key={path} className="fact">
              {removes ? 'Removes' : 'Restores'} the folder {visiblePath(path)}
            </p>
          ),
      )}
      {plan.git.map((text) => (
        <p key={text} className="fact git">
          {kind === 'undo' ? 'Takes back in git' : 'Reverses what the undo did in git'}: {visible(text)}
        </p>
      ))}
      {(selection.git || plan.gitLeft.length > 0) && kind === 'undo' && !selection.hunk && (
        <Check checked={selection.git} onChange={(git) => setSelection({ ...selection, git })}>
          Take back git too{plan.gitLeft.length > 0 && `: ${visible(plan.gitLeft.join('; '))}`}
        </Check>
      )}
      {(selection.all !== first.all || plan.left.length > 0) && (
        <Check checked={selection.all} onChange={(all) => setSelection({ ...selection, all: all || undefined })}>
          Take back what is only perhaps the agent's too
          {plan.left.length > 0 && `: ${plan.left.slice(0, 10).map(visiblePath).join(', ')}`}
        </Check>
      )}
      {conflicts.map((action) => (
        <Conflict
          key={action.path}
          action={action}
          isHunk={selection.hunk !== undefined}
          choice={made.choices.get(action.path)}
          onChoose={(choice) => setMade({ ...made, choices: new Map(made.choices).set(action.path, choice) })}
        />
      ))}
      {[...obstacles, ...plan.warnings].map((text) => (
        <p key={text} className={`callout ${obstacles.includes(text) ? 'bad' : 'warn'}`}>
          <Message text={text} />
        </p>
      ))}
      {obstacles.length > 0 && !plan.isImpossible && (
        <Check checked={made.overrides} onChange={(overrides) => setMade({ ...made, overrides })}>
          {verb} all the same
        </Check>
      )}
    </div>
  )
  return (
    <Dialog title={`${verb} ${what}`} className="undo" onClose={onClose}>
      <Problem error={preview.error ?? revert.error} />
      {plan ? (
        <Preview actions={actions} keep={keep} heading={heading} />
      ) : (
        <p className="note">{preview.isPending && 'Working out what would change…'}</p>
      )}
      <form ref={form} method="dialog" className="buttons">
        <span className="muted">
          {kind === 'undo' ? 'You can redo it. The agent is told.' : 'You can undo it again.'}
        </span>
        <button type="submit">Cancel</button>
        <button
          type="button"
          className="primary"
          ref={confirm}
          disabled={!isReady || revert.isPending}
          onClick={() => revert.mutate()}
        >
          {verb}
        </button>
      </form>
    </Dialog>
  )
}

function describe({ status, actions, git }: Plan, kind: Intent['kind']): string {
  if (status === 'nothing') return `There is nothing to ${kind} here.`
  if (actions.length === 0) return git.length > 0 ? 'No file will change.' : 'Nothing would change.'
  return `${count(actions.length, actions.some(({ isFolder }) => isFolder) ? 'path' : 'file')} will change. The diff goes from what is on disk now to what will be.`
}

function Preview({
  actions,
  keep,
  heading,
}: {
  actions: Plan['actions']
  keep: string[]
  heading: ReactNode
}): ReactNode {
  const files = useMemo(
    () => actions.filter(({ isFolder }) => !isFolder).map((action) => ({ ...action, id: action.path })),
    [actions],
  )
  const [current, setCurrent] = useState<string>()
  const { patches } = usePatches(
    files,
    Math.max(
      0,
      files.findIndex(({ id }) => id === current),
    ),
  )
  return (
    <Diff
      files={files}
      patches={patches}
      layout="unified"
      overflow="wrap"
      heading={heading}
      onReach={setCurrent}
      fileActions={({ path, merged, conflict, mayBeUsers }) => (
        <>
          {merged && !conflict && <Badge tone="good">keeps the later edit</Badge>}
          {mayBeUsers && (
            <Badge tone="warn" title="No call named this file. Check that the change is not your own.">
              not predicted
            </Badge>
          )}
          {conflict && (keep.includes(path) ? <Badge>stays as it is</Badge> : <Badge tone="bad">conflict</Badge>)}
        </>
      )}
    />
  )
}
