import { createHash } from 'node:crypto'
import { expect, test, vi } from '#test'

test('the first hashes of a process are the same as the later ones', async () => {
  vi.resetModules()
  const { sha256 } = await import('../src/sha256.ts')
  const contents = ['', 'é€😀', 'half \ud83d', 'x'.repeat(200), Buffer.of(0xff, 0)]
  for (const content of [...contents, 'y'.repeat(5000), ...contents]) {
    expect(sha256(content)).toBe(createHash('sha256').update(content).digest('hex'))
  }
})
