// Turns files and their patches into what the diff component draws.
import type { Lines, Patch } from '@belay/web/api'
import { type CodeViewDiffItem, type FileDiffMetadata, processFile } from '@pierre/diffs'
import { contentKey, type ShownFile } from './patches.ts'

/** Under a hunk, its lines. Under the header, nothing: that is the note of a file that has no lines to show. */
export type Mark = { lines?: Lines }
export type Item = CodeViewDiffItem<Mark>

/** The names are set afterwards, since a patch cannot hold every name. */
function parse(hunks: string, cacheKey?: string): FileDiffMetadata {
  return processFile(`diff --git a/_ b/_\n--- a/_\n+++ b/_\n${hunks}`, {
    cacheKey,
    throwOnError: true,
  }) as FileDiffMetadata
}

const NO_LINES = parse('')

function metadataOf(file: ShownFile, hunks: string): FileDiffMetadata {
  const type = file.before && file.after ? 'change' : file.after ? 'new' : 'deleted'
  return { ...(hunks ? parse(hunks, contentKey(file)) : NO_LINES), name: file.path, type }
}

function contentOf(file: ShownFile, patch: Patch | undefined): Pick<Item, 'fileDiff' | 'annotations'> {
  if (patch?.kind !== 'text')
    return {
      fileDiff: metadataOf(file, ''),
      annotations: [{ side: file.after ? 'additions' : 'deletions', lineNumber: 0, metadata: {} }],
    }
  const of = file.after?.object
  // The only hunk of a file is undone with the file.
  const hunks = of && patch.canUndoHunks && patch.hunks.length > 1 ? patch.hunks.map((hunk) => ({ ...hunk, of })) : []
  return {
    fileDiff: metadataOf(file, patch.patch),
    annotations: hunks.map((lines) => ({
      side: 'additions',
      lineNumber: lines.newStart + lines.newLines - 1,
      metadata: { lines },
    })),
  }
}

/** Gives the same item for as long as nothing of it changes, so that context that has been expanded stays so. */
export class Items {
  private readonly made = new Map<string, { item: Item; patch?: Patch }>()
  private readonly files = new WeakMap<FileDiffMetadata, ShownFile>()

  of(file: ShownFile, patch: Patch | undefined, collapsed: boolean): Item {
    const known = this.made.get(file.id)
    const isSame = known !== undefined && known.patch === patch
    if (isSame && known.item.collapsed === collapsed) return known.item
    const content = isSame ? known.item : contentOf(file, patch)
    const item: Item = { ...content, id: file.id, type: 'diff', collapsed, version: (known?.item.version ?? 0) + 1 }
    this.made.set(file.id, { item, patch })
    this.files.set(item.fileDiff, file)
    return item
  }

  fileOf(fileDiff: FileDiffMetadata): ShownFile | undefined {
    return this.files.get(fileDiff)
  }
}
