// Fetches the patches of many files in batches, from the file that is being read onwards.
import type { Counts, Pair, Patch } from '@belay/web/api'
import { useQuery } from '@tanstack/react-query'
import { useId, useMemo, useState } from 'react'
import { call } from '../client.ts'

const FIRST_FILES = 12
const BATCH_FILES = 200
const BATCH_BYTES = 2 ** 20
/** Files further than this from the one that is being read wait until it comes nearer. */
const AHEAD_BYTES = 32 * 2 ** 20

export interface ShownFile extends Pair {
  id: string
}

export const pairOf = ({ path, oldPath, before, after }: Pair): Pair => ({ path, oldPath, before, after })

/** A patch depends on nothing else. */
export function contentKey({ path, oldPath, before, after }: Pair): string {
  return JSON.stringify([path, oldPath, ...[before, after].map((side) => side?.object ?? side?.target)])
}

function nextBatch(files: Pair[], has: (file: Pair) => boolean, from: number): Pair[] {
  const batch: Pair[] = []
  const limit = files[from] && has(files[from]) ? BATCH_FILES : FIRST_FILES
  let [ahead, bytes] = [0, 0]
  for (const file of [...files.slice(from), ...files.slice(0, from).reverse()]) {
    if (ahead > AHEAD_BYTES || bytes > BATCH_BYTES || batch.length >= limit) break
    const size = Math.min(BATCH_BYTES, (file.before?.size ?? 0) + (file.after?.size ?? 0))
    ahead += size
    if (has(file)) continue
    batch.push(pairOf(file))
    bytes += size
  }
  return batch
}

interface Patches {
  /** One for each file, once it has come. */
  patches: (Patch | undefined)[]
  /** Once all have come. */
  total?: Counts
  error: Error | null
}

export function usePatches(files: Pair[], reading: number): Patches {
  const [loaded, setLoaded] = useState(new Map<string, Patch>())
  const keys = useMemo(() => new Map(files.map((file) => [file, contentKey(file)])), [files])
  const batch = nextBatch(files, (file) => loaded.has(keys.get(file) ?? ''), reading)
  const { error } = useQuery({
    queryKey: ['patches', useId(), loaded.size],
    enabled: batch.length > 0,
    gcTime: 0,
    async queryFn() {
      const patches = await call('patches', { files: batch })
      setLoaded(
        (known) =>
          new Map([...known, ...batch.map((file, index) => [contentKey(file), patches[index] as Patch] as const)]),
      )
      return null
    },
  })
  return useMemo(() => {
    const patches = [...keys.values()].map((key) => loaded.get(key))
    const sum = (side: keyof Counts): number =>
      patches.reduce((total, patch) => total + (patch?.kind === 'text' ? patch[side] : 0), 0)
    return {
      patches,
      error,
      total: patches.every(Boolean) ? { added: sum('added'), removed: sum('removed') } : undefined,
    }
  }, [keys, loaded, error])
}
