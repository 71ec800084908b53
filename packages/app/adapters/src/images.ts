import { readFileSync } from 'node:fs'
import type { CallResult } from '@belay/hooks'

/** In base64, as both frameworks take them. */
export function imagesOf({ images = [] }: CallResult): { mediaType: string; data: string }[] {
  return images.map(({ mediaType, path }) => ({ mediaType, data: readFileSync(path, 'base64') }))
}
