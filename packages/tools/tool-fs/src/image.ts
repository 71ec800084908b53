import { IMAGE_HEAD_BYTES, imageFormatOf, MAX_IMAGE_BYTES, tooLarge } from '@belay/hooks'
import type { ToolOutput } from '@belay/tools'
import { type Display, explain, readBytes, statFile } from '@belay/workspace'

/** The result of reading an image. Undefined for any other file. */
export function readIfImage(path: string, display: Display): ToolOutput | undefined {
  const { size } = statFile(path, display)
  const read = (limit: number): Buffer => {
    try {
      return readBytes(path, limit)
    } catch (error) {
      throw explain(error, 'read', path, display)
    }
  }
  // Reading a file under /proc, which claims to be empty, may use it up.
  const format = size > 0 && imageFormatOf(read(IMAGE_HEAD_BYTES))
  if (!format) return undefined
  const name = display(path)
  if (size > MAX_IMAGE_BYTES)
    throw new Error(
      `The image ${name} cannot be shown: ${tooLarge(size)}. Make a smaller copy with a shell command, and read that.`,
    )
  return {
    text: `[${name}: a ${format.toUpperCase()} image of ${size} bytes]`,
    data: { path: name },
    images: [read(size)],
  }
}
