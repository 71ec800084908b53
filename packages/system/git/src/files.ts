// What git knows about the files of a working tree.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { caller } from '@belay/caller'
import { entries, git } from './run.ts'

/** Those of `folders`, relative to `repository`, that hold a tracked file. Where git cannot tell, all of them. */
export async function holdingTracked(repository: string, folders: string[]): Promise<Set<string>> {
  const holding = new Set<string>()
  for (let start = 0; start < folders.length; start += 200) {
    const batch = folders.slice(start, start + 200)
    const output = await git(repository, ['--literal-pathspecs', 'ls-files', '-z', '--', ...batch])
    const files = output && entries(output)
    for (const folder of batch) {
      if (!files || files.some((file) => file === folder || file.startsWith(`${folder}/`))) holding.add(folder)
    }
  }
  return holding
}

async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(caller().tmpdir, 'belay-'))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** Asks git what it ignores in `folder`. Outside a repository, the `.gitignore` files there still count. */
async function askIgnored(folder: string, inRepository: boolean, args: string[], input?: string): Promise<string[]> {
  const output = inRepository
    ? await git(folder, args, input)
    : await inScratch((empty) => {
        for (const name of ['objects', 'refs']) mkdirSync(join(empty, name))
        writeFileSync(join(empty, 'HEAD'), 'ref: refs/heads/main\n')
        return git(folder, ['--git-dir', empty, '--work-tree', folder, ...args], input)
      })
  return entries(output)
}

/** The folders under `folder` that git ignores. */
export async function ignoredFolders(folder: string, inRepository: boolean): Promise<string[]> {
  const list = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
  return (await askIgnored(folder, inRepository, list)).flatMap((path) =>
    path.endsWith('/') ? [path.slice(0, -1)] : [],
  )
}

/** Those of `paths`, relative to `folder`, that git ignores. */
export async function ignoredPaths(folder: string, inRepository: boolean, paths: string[]): Promise<string[]> {
  // The prefix keeps a name that starts with a colon from being read as a pattern.
  const input = paths.map((path) => `./${path}\0`).join('')
  return (await askIgnored(folder, inRepository, ['check-ignore', '-z', '--stdin'], input)).map((path) => path.slice(2))
}

/** `ours` with the changes from `base` to `theirs`, or nothing unless they merge cleanly or `theirsWins` each conflict. */
export function merge(ours: Buffer, base: Buffer, theirs: Buffer, theirsWins = false): Promise<Buffer | undefined> {
  return inScratch((folder) => {
    for (const [name, content] of Object.entries({ ours, base, theirs })) writeFileSync(join(folder, name), content)
    return git(folder, [
      'merge-file',
      '--stdout',
      '--quiet',
      ...(theirsWins ? ['--theirs'] : []),
      'ours',
      'base',
      'theirs',
    ])
  })
}

/** A unified diff of two texts, or nothing if git fails. */
export function diffTexts(old: string, now: string): Promise<string | undefined> {
  return inScratch(async (folder) => {
    for (const [name, content] of Object.entries({ old, now, patch: '' })) writeFileSync(join(folder, name), content)
    const settings = ['diff.suppressBlankEmpty=false', 'core.autocrlf=false'].flatMap((one) => ['-c', one])
    const plain = [
      '--no-index',
      '--text',
      '--no-color',
      '--no-ext-diff',
      '--no-textconv',
      '-U3',
      '--inter-hunk-context=0',
    ]
    // Its exit status is 1 when they differ, so the file tells whether it has worked.
    await git(folder, [...settings, 'diff', ...plain, '--output=patch', 'old', 'now'])
    return readFileSync(join(folder, 'patch'), 'utf8') || undefined
  })
}

/** The paths, relative to the top of the working tree, that differ from HEAD or are untracked. Undefined if git fails. */
export async function uncommittedPaths(folder: string, within: string[] = []): Promise<string[] | undefined> {
  const status = ['--literal-pathspecs', 'status', '--porcelain', '-z', '--no-renames', '--untracked-files=all']
  const output = await git(folder, [...status, '--', ...within])
  return output && entries(output).map((line) => line.slice(3))
}
