// What can be done with a file or a hunk of the diff.
import type { FileChange, Lines } from '@belay/web/api'
import { History, Redo2, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { go } from '../address.ts'
import { Badge, IconButton, Link } from '../controls.tsx'
import { type Intent, useUndo } from '../undo/undoing.tsx'
import { visible, visiblePath } from '../words.ts'

export const OWNERS = {
  perhaps: {
    label: "perhaps the agent's",
    reason: 'Belay cannot tell who changed it. An undo leaves it unless you choose it.',
  },
  nobody: {
    label: "not the agent's",
    reason: 'Somebody else changed it meanwhile. An undo leaves it unless you choose it.',
  },
}

export function undoOfFile({ path, undo }: FileChange): Intent {
  return { kind: 'undo', what: visiblePath(path), selection: undo ?? {} }
}

export function FileActions({ file }: { file: FileChange }): ReactNode {
  const {
    path,
    oldPath,
    owner,
    title,
    steps: [step],
    undo,
    undoneBy,
    isKept,
  } = file
  const ask = useUndo()
  const name = visiblePath(path)
  const redo = (): void =>
    ask({ kind: 'redo', what: name, selection: { step: undoneBy, paths: [path, oldPath ?? []].flat() } })
  return (
    <>
      {title !== undefined && (
        <Link className="origin" to={{ scope: { step } }}>
          Step {step}: {visible(title)}
        </Link>
      )}
      {owner && (
        <Badge tone="warn" title={OWNERS[owner].reason}>
          {OWNERS[owner].label}
        </Badge>
      )}
      {undoneBy && <Badge>{isKept ? 'kept' : 'undone'}</Badge>}
      {title === undefined && (
        <IconButton icon={History} label={`History of ${name}`} onClick={() => go({ scope: { history: path } })} />
      )}
      {undoneBy && <IconButton icon={Redo2} label={`Redo ${name}`} onClick={redo} />}
      {undo && <IconButton icon={Undo2} label={`Undo ${name}`} onClick={() => ask(undoOfFile(file))} />}
    </>
  )
}

export function HunkActions({
  file: { path, undo, undoneHunks },
  lines,
}: {
  file: FileChange
  lines: Lines
}): ReactNode {
  const ask = useUndo()
  const what = `the hunk at line ${lines.newStart} of ${visiblePath(path)}`
  const undone = undoneHunks?.find((hunk) => hunk.lines.of === lines.of && hunk.lines.newStart === lines.newStart)
  if (!undo) return null
  return (
    <div className="hunk">
      {undone && <Badge>undone</Badge>}
      {undone ? (
        <button
          type="button"
          aria-label={`Redo ${what}`}
          onClick={() => ask({ kind: 'redo', what, selection: { step: undone.by } })}
        >
          <Redo2 /> Redo hunk
        </button>
      ) : (
        <button
          type="button"
          aria-label={`Undo ${what}`}
          onClick={() => ask({ kind: 'undo', what, selection: { ...undo, hunk: lines } })}
        >
          <Undo2 /> Undo hunk
        </button>
      )}
    </div>
  )
}
