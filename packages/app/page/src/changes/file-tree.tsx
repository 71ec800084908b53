import type { FileChange } from '@belay/web/api'
import { useVirtualizer } from '@tanstack/react-virtual'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react'
import { KindMark } from '../diff/file-header.tsx'
import { visiblePath } from '../words.ts'
import { OWNERS } from './actions.tsx'

const ROW_HEIGHT = 26

interface Row {
  key: string
  name: string
  depth: number
  /** Absent in the row of a folder. */
  file?: FileChange
}

/** `files` are in the tree's order. Folders that hold only one folder share a row. */
function rowsOf(files: FileChange[], closed: Set<string>): Row[] {
  const rows: Row[] = []
  const partsOf = ({ path, owner }: FileChange): string[] => [
    ...(owner ? [OWNERS[owner].label] : []),
    ...path.split('/'),
  ]
  function add(items: { file: FileChange; parts: string[] }[], level: number, depth: number): void {
    const groups = Map.groupBy(items, ({ file, parts }) => (parts.length > level + 1 ? `/${parts[level]}` : file.id))
    for (const group of groups.values()) {
      const [{ file, parts }] = group as [(typeof group)[number]]
      let end = level
      while (group.every((item) => item.parts.length > end + 1 && item.parts[end] === parts[end])) end++
      const key = parts.slice(0, end).join('/')
      if (end === level) rows.push({ key: file.id, name: parts[level] ?? '', depth, file })
      else rows.push({ key: `/${key}`, name: parts.slice(level, end).join('/') || '/', depth })
      if (end > level && !closed.has(`/${key}`)) add(group, end, depth + 1)
    }
  }
  add(
    files.map((file) => ({ file, parts: partsOf(file) })),
    0,
    0,
  )
  return rows
}

interface TreeProps {
  files: FileChange[]
  /** The files are versions of one, so they are listed by step. */
  isHistory: boolean
  current?: string
  onOpen(id: string): void
}

export function FileTree({ files, isHistory, current, onOpen }: TreeProps): ReactNode {
  const [closed, setClosed] = useState(new Set<string>())
  const rows = useMemo(
    (): Row[] =>
      isHistory
        ? files.map((file) => ({ key: file.id, name: `Step ${file.steps[0]}`, depth: 0, file }))
        : rowsOf(files, closed),
    [files, isHistory, closed],
  )
  const pane = useRef<HTMLElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => pane.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    paddingStart: 6,
  })
  const reveal = useEffectEvent((id: string | undefined) => {
    const index = rows.findIndex(({ key }) => key === id)
    if (index >= 0) list.scrollToIndex(index)
  })
  useEffect(() => reveal(current), [current])
  function toggle(key: string): void {
    const next = new Set(closed)
    if (!next.delete(key)) next.add(key)
    setClosed(next)
  }
  return (
    <nav ref={pane} className="tree" aria-label="Files">
      <div style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const { key, name, depth, file } = rows[index] as Row
          const Chevron = closed.has(key) ? ChevronRight : ChevronDown
          return (
            <button
              key={key}
              type="button"
              style={{ top: start, height: ROW_HEIGHT, paddingLeft: 8 + 12 * depth }}
              title={visiblePath(file?.path ?? name)}
              data-undone={file?.undoneBy !== undefined && !file.isKept}
              aria-current={key === current}
              aria-expanded={file ? undefined : !closed.has(key)}
              onClick={() => (file ? onOpen(key) : toggle(key))}
            >
              {file ? <KindMark file={file} /> : <Chevron />}
              <span>{visiblePath(name)}</span>
            </button>
          )
        })}
      </div>
    </nav>
  )
}
