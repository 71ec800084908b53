import { resolvePath } from '@belay/paths'
import type {} from '@belay/system-prompt'
import type { Context } from 'cordis'
import { decodeText } from './codec.ts'
import { decode } from './decode.ts'
import { type Diff, unifiedDiff } from './diff.ts'
import { explain } from './failure.ts'
import { instructionsSection, readInstructions } from './instructions.ts'
import { displayPath } from './paths.ts'
import { readText, type TextFile } from './read.ts'
import { stageWrite } from './write.ts'

export type { Codec, Decoded } from './codec.ts'
export { decodeIfText, decodeText, PLAIN } from './codec.ts'
export { decode, decodeFile, decodePart, newFile, wholeCharacters } from './decode.ts'
export type { Diff } from './diff.ts'
export { findHunks, formatHunks, type Hunk, unifiedDiff } from './diff.ts'
export { describeEncoding, ENCODING, encode, statedEncoding } from './encode.ts'
export { explain } from './failure.ts'
export { lineRules, normalize, restyle, sharedEnds, splitLines } from './lines.ts'
export { nearestLines } from './nearest-lines.ts'
export { type Display, displayPath, lookalikeAdvice, missingAdvice, tildeAdvice } from './paths.ts'
export { fileVersion, readBytes, readText, SMALL_FILE, statFile, type TextFile } from './read.ts'
export { spareName, spareOwner } from './temporary-name.ts'
export { makeParents, stageWrite } from './write.ts'

declare module 'cordis' {
  interface Context {
    /** The folder that the agent works in, and its files. */
    workspace: Workspace
  }
}

export interface Content {
  path: string
  text: string
}

/** Its functions need no `this`. All but `resolve` take absolute paths. */
export interface Workspace {
  readonly root: string
  /** Makes a path absolute, exactly as footprints do. */
  resolve(path: string): string
  /** A path as messages show it: relative when it is inside the workspace. */
  display(path: string): string
  /** Reads a whole text file in any encoding, or in the one named. What it throws is worded for the model. */
  readText(path: string, encoding?: string): Promise<TextFile>
  /** Replaces a file's content atomically, or makes the file and its folders. `encode` turns text into `bytes`. */
  write(path: string, bytes: Buffer): void
  /** A bounded unified diff. `undefined` stands for no file. Of a concealed file it gives only the counts. */
  diff(before: Content | undefined, after: Content | undefined): Promise<Diff>
  /** Keeps the content of matching files out of searches, diffs and excerpts, until the returned function is called. */
  conceal(matches: (path: string) => boolean): () => void
  isConcealed(path: string): boolean
}

export const name = 'workspace'
export const inject = ['session', 'systemPrompt']

export function apply(ctx: Context): void {
  const { workspace: root } = ctx.session.store
  const display = (path: string): string => displayPath(root, path)
  const concealers = new Set<(path: string) => boolean>()
  const isConcealed = (path: string): boolean => [...concealers].some((matches) => matches(path))

  ctx.provide('workspace', {
    root,
    display,
    resolve: (path) => resolvePath(root, path),
    readText: (path, encoding) => readText(path, display, encoding),
    write(path, bytes) {
      try {
        stageWrite(path, bytes).commit()
      } catch (error) {
        throw explain(error, 'write', path, display)
      }
    },
    async diff(...sides) {
      const [before, after] = sides.map((side) => side && { name: display(side.path), text: side.text })
      const diff = await unifiedDiff(before, after)
      return sides.some((side) => side && isConcealed(side.path)) ? { ...diff, diff: '' } : diff
    },
    conceal(matches) {
      concealers.add(matches)
      return () => void concealers.delete(matches)
    },
    isConcealed,
  } satisfies Workspace)

  // Detecting a legacy encoding loads a library, which a section cannot wait for.
  let detected: string | undefined
  ctx.on('session/start', async () => {
    const bytes = readInstructions(root)
    detected = bytes && (await decode(bytes)).text
  })
  ctx.systemPrompt.register({
    name: 'project-instructions',
    order: 900,
    text: () => instructionsSection(detected ?? decodeText(readInstructions(root) ?? Buffer.alloc(0))),
  })
}
