// Stands in for the lines of a file that has none to show.
import type { Pair, Patch } from '@belay/web/api'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call } from '../client.ts'
import { sizeOf, visiblePath } from '../words.ts'
import { contentKey, pairOf } from './patches.ts'

export function Note({ file, patch }: { file: Pair; patch?: Patch }): ReactNode {
  if (patch?.kind === 'image') return <Images file={file} />
  const { before, after } = file
  const sizes = [before, after].flatMap((side) => (side ? sizeOf(side.size) : [])).join(' → ')
  const texts = {
    same: before && after ? 'The content is the same.' : 'An empty file.',
    link: `A link to ${[before, after].flatMap((side) => (side ? visiblePath(side.target ?? '') : [])).join(' → ')}`,
    binary: `A binary file: ${sizes}`,
    large: `Too large to compare: ${sizes}`,
    lost: 'Its saved copy has been pruned or is damaged.',
    text: '',
  }
  return <p className="note">{patch ? texts[patch.kind] : 'Loading…'}</p>
}

function Images({ file }: { file: Pair }): ReactNode {
  const { data } = useQuery({ queryKey: ['images', contentKey(file)], queryFn: () => call('images', pairOf(file)) })
  return (
    <div className="images">
      {(['before', 'after'] as const).map(
        (side) =>
          file[side] && (
            <figure key={side} className={side}>
              <div>{data?.[side] && <img src={data[side]} alt={`${file.path}, ${side}`} />}</div>
              <figcaption>
                {side === 'before' ? 'Before' : 'After'}, {sizeOf(file[side].size)}
              </figcaption>
            </figure>
          ),
      )}
    </div>
  )
}
