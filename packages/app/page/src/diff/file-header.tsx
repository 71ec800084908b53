import type { Pair, Patch } from '@belay/web/api'
import { ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge, IconButton, LineCounts } from '../controls.tsx'
import { visiblePath } from '../words.ts'

export const HEADER_HEIGHT = 38

export function KindMark({ file: { oldPath, before, after } }: { file: Pair }): ReactNode {
  const kind = oldPath ? 'Renamed' : !before ? 'Added' : after ? 'Modified' : 'Deleted'
  return (
    <span className={`kind ${kind.toLowerCase()}`} role="img" aria-label={kind} title={kind}>
      {kind[0]}
    </span>
  )
}

/** What the lines of a diff do not show. */
function remarkOf({ before, after }: Pair): string | undefined {
  if (before && after && before.type !== after.type) return `${before.type} → ${after.type}`
  if (before && after && before.mode !== after.mode)
    return `mode ${before.mode.toString(8)} → ${after.mode.toString(8)}`
  return !before && after && after.mode & 0o100 ? 'executable' : undefined
}

interface HeaderProps {
  file: Pair
  patch?: Patch
  isOpen: boolean
  onToggle(): void
  children: ReactNode
}

export function FileHeader({ file, patch, isOpen, onToggle, children }: HeaderProps): ReactNode {
  const name = visiblePath(file.oldPath ? `${file.oldPath} → ${file.path}` : file.path)
  const remark = remarkOf(file)
  return (
    <div className="file" style={{ height: HEADER_HEIGHT }}>
      <IconButton
        icon={isOpen ? ChevronDown : ChevronRight}
        label={`${isOpen ? 'Collapse' : 'Expand'} ${name}`}
        onClick={onToggle}
      />
      <KindMark file={file} />
      <h3 title={name}>
        <bdi>{name}</bdi>
      </h3>
      {remark && <Badge>{remark}</Badge>}
      {patch?.kind === 'text' && <LineCounts {...patch} />}
      <span className="spacer" />
      {children}
    </div>
  )
}
