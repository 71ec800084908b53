// All that Belay asks of git. In the user's repository it only ever reads.
import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** What git prints, or nothing if it fails or is not installed. */
export function git(cwd: string, args: string[]): Promise<Buffer | undefined> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH)/.test(name))
  const env = { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1' }
  // A repository's own settings can name a program as its file system monitor.
  const argv = ['-c', 'core.fsmonitor=false', ...args]
  return new Promise((resolve) => {
    execFile('git', argv, { cwd, env, encoding: 'buffer', maxBuffer: Infinity }, (error, output) =>
      resolve(error ? undefined : output),
    )
  })
}

const entries = (output: Buffer): string[] => output.toString().split('\0').filter(Boolean)

/** Those of `folders`, relative to `repository`, that hold a tracked file. Where git cannot tell, all of them. */
export async function holdingTracked(repository: string, folders: string[]): Promise<Set<string>> {
  const holding = new Set<string>()
  for (let start = 0; start < folders.length; start += 200) {
    const batch = folders.slice(start, start + 200)
    const output = await git(repository, ['ls-files', '-z', '--', ...batch])
    const files = output && entries(output)
    for (const folder of batch) {
      if (!files || files.some((file) => file === folder || file.startsWith(`${folder}/`))) holding.add(folder)
    }
  }
  return holding
}

async function inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'belay-'))
  try {
    return await work(folder)
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}

/** The folders under `folder` that git ignores. Outside a repository, its `.gitignore` files still count. */
export async function ignoredFolders(folder: string, inRepository: boolean): Promise<string[]> {
  const list = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']
  const output = inRepository
    ? await git(folder, list)
    : await inScratch((empty) => {
        for (const name of ['objects', 'refs']) mkdirSync(join(empty, name))
        writeFileSync(join(empty, 'HEAD'), 'ref: refs/heads/main\n')
        return git(folder, ['--git-dir', empty, '--work-tree', folder, ...list])
      })
  return output ? entries(output).flatMap((path) => (path.endsWith('/') ? [path.slice(0, -1)] : [])) : []
}

/** `ours` with the changes from `base` to `theirs`, or nothing unless they merge cleanly. */
export function merge(ours: Buffer, base: Buffer, theirs: Buffer): Promise<Buffer | undefined> {
  return inScratch((folder) => {
    for (const [name, content] of Object.entries({ ours, base, theirs })) writeFileSync(join(folder, name), content)
    return git(folder, ['merge-file', '--stdout', '--quiet', 'ours', 'base', 'theirs'])
  })
}
