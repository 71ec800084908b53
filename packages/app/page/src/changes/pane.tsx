// One step, turn, session or range, or the history of a file.
import type { Changes } from '@belay/web/api'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ArrowLeft, Columns2, PanelLeft, Redo2, Undo2, WrapText } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { go, type Scope, useAddress } from '../address.ts'
import { call } from '../client.ts'
import { IconButton, LineCounts, Problem } from '../controls.tsx'
import { Diff, type DiffHandle } from '../diff/diff.tsx'
import { usePatches } from '../diff/patches.ts'
import { useMedia, usePreference } from '../preferences.ts'
import { useShortcuts } from '../shortcuts.tsx'
import { useUndo } from '../undo/undoing.tsx'
import { count, visiblePath } from '../words.ts'
import { FileActions, HunkActions, undoOfFile } from './actions.tsx'
import { FileTree } from './file-tree.tsx'
import { Summary } from './summary.tsx'

function nameOf({ step, session, turn, since, through, history }: Scope): string {
  if (history !== undefined) return `History of ${visiblePath(history)}`
  if (step !== undefined) return `Step ${step}`
  if (session !== undefined && since === undefined) return turn === undefined ? 'Session' : 'Turn'
  return through === undefined ? `All since step ${since ?? 1}` : `Steps ${since ?? 1} to ${through}`
}

interface PaneProps {
  scope: Scope
  lastStep: number
  canGoBack: boolean
}

export function ChangesPane({ scope, lastStep, canGoBack }: PaneProps): ReactNode {
  // The agent's later steps stay out until they are asked for, so that what is being read holds still.
  const [pinned, setPinned] = useState(lastStep)
  const { data, error } = useQuery({
    queryKey: ['changes', scope, pinned, lastStep],
    queryFn: () => call('changes', { ...scope, pinned }),
    placeholderData: keepPreviousData,
  })
  if (data?.steps === 0 && data.newer > 0 && pinned !== lastStep) setPinned(lastStep)
  const title = (
    <>
      {canGoBack && (
        <IconButton icon={ArrowLeft} label="Back to the timeline" onClick={() => go({ scope: undefined })} />
      )}
      <h2>{nameOf(scope)}</h2>
    </>
  )
  return (
    <section className="changes" aria-label="Changes">
      {data ? (
        <Loaded scope={scope} changes={data} title={title} showNewer={() => setPinned(lastStep)} />
      ) : (
        <div className="toolbar">{title}</div>
      )}
      <Problem error={error} />
    </section>
  )
}

interface LoadedProps {
  scope: Scope
  changes: Changes
  title: ReactNode
  showNewer(): void
}

function Loaded({ scope, changes, title, showNewer }: LoadedProps): ReactNode {
  const { files, newer, undo: selection, redo } = changes
  const { file: named } = useAddress()
  const ask = useUndo()
  const diff = useRef<DiffHandle>(null)
  const [current, setCurrent] = useState(named)
  const index = Math.max(
    0,
    files.findIndex(({ id }) => id === current),
  )
  const file = files[index]
  const { patches, total, error } = usePatches(files, index)

  const [isRoomy, isWide] = [useMedia('(width >= 1200px)'), useMedia('(width >= 1600px)')]
  const [layout, setLayout] = usePreference('layout', isWide ? 'split' : 'unified')
  const [overflow, setOverflow] = usePreference('overflow', 'wrap')
  const [wantsTree, setWantsTree] = useState<boolean>()
  const showsTree = files.length > 0 && (wantsTree ?? (isRoomy && files.length > 1))

  useEffect(() => void (named && diff.current?.show(named)), [named])
  function open(id: string | undefined): void {
    if (id === undefined) return
    diff.current?.show(id)
    setCurrent(id)
    go({ file: id }, 'replaceState')
    if (!isRoomy) setWantsTree(undefined)
  }
  const what =
    scope.session === undefined || scope.since !== undefined
      ? nameOf(scope).toLowerCase()
      : `this ${nameOf(scope).toLowerCase()}`
  const isOnlyGit = changes.git.length > 0 && files.every(({ owner }) => owner)
  const actions = {
    u: () => selection && ask({ kind: 'undo', what, selection: { ...selection, git: isOnlyGit } }),
    r: () => redo && ask({ kind: 'redo', what, selection: redo }),
    f: () => file?.undo && ask(undoOfFile(file)),
    n: () => open(files[index + 1]?.id),
    p: () => open(files[index - 1]?.id),
    h: () => file && go({ scope: { history: file.path } }),
    s: () => setLayout(layout === 'split' ? 'unified' : 'split'),
    w: () => setOverflow(overflow === 'wrap' ? 'scroll' : 'wrap'),
    b: () => setWantsTree(!showsTree),
  }
  useShortcuts(actions)

  const isHistory = scope.history !== undefined
  return (
    <>
      <div className="toolbar">
        {title}
        <span className="totals">
          {files.length > 0 && count(files.length, isHistory ? 'change' : 'file')}{' '}
          {total && !isHistory && <LineCounts {...total} />}
        </span>
        {newer > 0 && (
          <button type="button" className="newer" onClick={showNewer}>
            Show {count(newer, 'new step')}
          </button>
        )}
        <IconButton icon={PanelLeft} label="File tree" aria-pressed={showsTree} onClick={actions.b} />
        <IconButton icon={Columns2} label="Side by side" aria-pressed={layout === 'split'} onClick={actions.s} />
        <IconButton icon={WrapText} label="Wrap long lines" aria-pressed={overflow === 'wrap'} onClick={actions.w} />
        {redo && (
          <button type="button" aria-label={`Redo ${what}`} onClick={actions.r}>
            <Redo2 /> Redo…
          </button>
        )}
        {selection && (
          <button type="button" className="primary" aria-label={`Undo ${what}`} onClick={actions.u}>
            <Undo2 /> Undo…
          </button>
        )}
      </div>
      <Problem error={error} />
      <div className="body">
        {showsTree && <FileTree files={files} isHistory={isHistory} current={file?.id} onOpen={open} />}
        <Diff
          ref={diff}
          files={files}
          patches={patches}
          layout={layout}
          overflow={overflow}
          onReach={setCurrent}
          heading={<Summary scope={scope} changes={changes} />}
          fileActions={(one) => <FileActions file={one} />}
          hunkActions={(one, lines) => <HunkActions file={one} lines={lines} />}
        />
      </div>
    </>
  )
}
