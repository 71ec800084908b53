/** A host's event may hold a whole file twice, or an image. */
export const MAX_INPUT_MB = 64

/** All of a stream, or undefined if that is over the limit. */
export function readInput(stream: NodeJS.ReadableStream): Promise<Buffer | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  const fits = (): boolean => size <= MAX_INPUT_MB * 2 ** 20
  return new Promise((resolve, reject) => {
    // It is read to its end all the same: a host whose write fails may not look at the answer.
    stream.on('data', (chunk: Buffer | string) => {
      size += chunk.length
      if (fits()) chunks.push(Buffer.from(chunk))
    })
    stream.on('error', reject).on('end', () => resolve(fits() ? Buffer.concat(chunks) : undefined))
  })
}
