// The diffs of many files in one scrolling view. Only what is in sight is drawn.
import type { Lines, Patch } from '@belay/web/api'
import { CodeView, type CodeViewHandle, type CodeViewReactOptions } from '@pierre/diffs/react'
import { type ReactNode, type Ref, useImperativeHandle, useMemo, useRef, useState } from 'react'
import { call } from '../client.ts'
import { useTheme } from '../preferences.ts'
import { FileHeader, HEADER_HEIGHT } from './file-header.tsx'
import { Items, type Mark } from './items.ts'
import { Note } from './note.tsx'
import { pairOf, type ShownFile } from './patches.ts'

export interface DiffHandle {
  show(id: string): void
}

interface DiffProps<File> {
  ref?: Ref<DiffHandle>
  files: File[]
  patches: (Patch | undefined)[]
  layout: 'split' | 'unified'
  overflow: 'wrap' | 'scroll'
  heading?: ReactNode
  /** The person has scrolled this file to the top. */
  onReach(id: string): void
  fileActions(file: File): ReactNode
  hunkActions?(file: File, lines: Lines): ReactNode
}

/** So that the arrow and page keys scroll it, unless the focus is somewhere else. */
function takeKeys(container: HTMLElement | null): void {
  if (container) container.tabIndex = 0
  if (document.activeElement === document.body) container?.focus({ preventScroll: true, focusVisible: false })
}

export function Diff<File extends ShownFile>({
  ref,
  files,
  patches,
  layout,
  overflow,
  heading,
  onReach,
  fileActions,
  hunkActions,
}: DiffProps<File>): ReactNode {
  const [theme] = useTheme()
  const view = useRef<CodeViewHandle<Mark, undefined>>(null)
  const [made] = useState(() => new Items())
  const [closed, setClosed] = useState<Record<string, boolean>>({})
  const items = useMemo(
    () => files.map((file, index) => made.of(file, patches[index], closed[file.id] ?? false)),
    [made, files, patches, closed],
  )
  const places = useMemo(() => new Map(files.map(({ id }, index) => [id, index])), [files])
  const options = useMemo(
    (): CodeViewReactOptions<Mark, undefined> => ({
      preferredHighlighter: 'highlights',
      themeType: theme,
      diffStyle: layout,
      overflow,
      lineDiffType: 'word-alt',
      diffIndicators: 'classic',
      hunkSeparators: 'line-info-basic',
      expansionLineCount: 20,
      stickyHeaders: true,
      itemMetrics: { diffHeaderHeight: HEADER_HEIGHT },
      layout: { paddingTop: 0, paddingBottom: 48, gap: 12 },
      async loadDiffFiles(fileDiff) {
        const { name } = fileDiff
        const { old, now } = await call('contents', pairOf(made.fileOf(fileDiff) ?? { path: name }))
        return { oldFile: { name, contents: old }, newFile: { name, contents: now } }
      },
    }),
    [made, theme, layout, overflow],
  )

  // The last files cannot reach the top, so a scroll that `show` has made says nothing of which one is meant.
  const isShowing = useRef(false)
  useImperativeHandle(ref, () => ({
    show(id) {
      isShowing.current = true
      if (places.has(id)) view.current?.scrollTo({ type: 'item', id, align: 'start', behavior: 'instant' })
    },
  }))
  const takeOver = (): void => {
    isShowing.current = false
  }

  const withFile = (id: string, render: (file: File, patch: Patch | undefined) => ReactNode): ReactNode => {
    const index = places.get(id) ?? -1
    return files[index] && render(files[index], patches[index])
  }
  return (
    <div className="diff" onWheelCapture={takeOver} onPointerDownCapture={takeOver} onKeyDownCapture={takeOver}>
      <CodeView
        ref={view}
        containerRef={takeKeys}
        className="code"
        items={items}
        options={options}
        disableWorkerPool
        onScroll={(top, viewer) => {
          const first =
            viewer.getRenderedItems().findLast(({ id }) => (viewer.getTopForItem(id) ?? 0) <= top + HEADER_HEIGHT) ??
            files[0]
          if (first && !isShowing.current) onReach(first.id)
        }}
        renderCodeViewHeader={() => heading}
        renderCustomHeader={({ id, collapsed = false }) =>
          withFile(id, (file, patch) => (
            <FileHeader
              file={file}
              patch={patch}
              isOpen={!collapsed}
              onToggle={() => setClosed({ ...closed, [id]: !collapsed })}
            >
              {fileActions(file)}
            </FileHeader>
          ))
        }
        renderAnnotation={({ metadata: { lines } }, _, { id }) =>
          withFile(id, (file, patch) => (lines ? hunkActions?.(file, lines) : <Note file={file} patch={patch} />))
        }
      />
    </div>
  )
}
