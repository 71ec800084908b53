// The images of a result are files in the session's folder, so that the log and the history only name them.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, errorMessage } from '@belay/errors'
import { makeFolder, sha256 } from '@belay/state'

export interface SavedImage {
  mediaType: string
  path: string
}

/** In base64, this is the 5 MB that the strictest provider takes. */
export const MAX_IMAGE_BYTES = 3_750_000

/** The formats that models take, by their first bytes. A NUL tells a GIF from a text that starts with the same word. */
const FORMATS = { png: /^\x89PNG\r\n/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a.*\0/s, webp: /^RIFF.{4}WEBP/s }

export const IMAGE_HEAD_BYTES = 1024

export function imageFormatOf(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, IMAGE_HEAD_BYTES)
  return Object.entries(FORMATS).find(([, signature]) => signature.test(start))?.[0]
}

export function tooLarge(bytes: number): string {
  const megabytes = (size: number): string => `${(size / 1e6).toFixed(2)} MB`
  return `it has ${megabytes(bytes)}, and a model takes at most ${megabytes(MAX_IMAGE_BYTES)}`
}

export const imageFolder = (sessionFolder: string): string => join(sessionFolder, 'images')

/** Gives the image, or a line that tells the model why it is left out. */
export function saveImage(sessionFolder: string, bytes: Buffer): SavedImage | string {
  const leftOut = (why: string): string => `[An image is left out: ${why}.]`
  const format = imageFormatOf(bytes)
  if (!format) return leftOut('it is no PNG, JPEG, GIF or WebP')
  if (bytes.length > MAX_IMAGE_BYTES) return leftOut(tooLarge(bytes.length))
  const path = join(imageFolder(sessionFolder), `${sha256(bytes).slice(0, 24)}.${format}`)
  try {
    makeFolder(imageFolder(sessionFolder))
    writeFileSync(path, bytes, { mode: 0o600 })
    return { mediaType: `image/${format}`, path }
  } catch (error) {
    return leftOut(`it could not be saved (${errorMessage(error)})`)
  }
}

/** In base64. Undefined if its file has gone. */
export function readImage({ path }: SavedImage): string | undefined {
  return attempt(() => readFileSync(path, 'base64'))
}
