// Where the programs are, and the folders that they work in.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Runtime, RuntimeOptions } from '../packages/app/runtime/src/public.ts'

export const { BENCH_ROOT: ROOT = '', BENCH_PEERS: PEERS = '', BENCH_RELEASED: RELEASED = '' } = process.env
export const BELAY = join(ROOT, 'dist/belay.cjs')

const FILES_A_FOLDER = 20
const FOLDERS_A_PACKAGE = 10

let scratch = ''
let memory = ''
const shared = new Map<number, string>()

/** Gives this process, and so every program that it starts, a new home and a new temporary folder. */
export function enterScratch(): void {
  scratch = realpathSync(mkdtempSync(join(tmpdir(), 'belay-bench-')))
  memory = mkdtempSync('/dev/shm/belay-bench-')
  Object.assign(process.env, { HOME: folder('home'), TMPDIR: folder('tmp'), LANG: 'C.UTF-8' })
}

export function leaveScratch(): void {
  for (const root of [scratch, memory]) rmSync(root, { recursive: true, force: true })
}

export function folder(name: string): string {
  return mkdtempSync(join(scratch, `${name}-`))
}

export function folderInMemory(name: string): string {
  return mkdtempSync(join(memory, `${name}-`))
}

/** The file that a command of an installed peer runs. */
export function peerProgram(name: string, command: string): string {
  const home = join(PEERS, 'node_modules', name)
  return join(home, JSON.parse(readFileSync(join(home, 'package.json'), 'utf8')).bin[command])
}

/** A runtime of the built library. */
export async function openRuntime(options: RuntimeOptions, root = ROOT): Promise<Runtime> {
  const { createRuntime } = await import(join(root, 'dist/index.js'))
  return createRuntime(options)
}

export function sourcePath(file: number): string {
  const inner = Math.floor(file / FILES_A_FOLDER)
  return `packages/p${Math.floor(inner / FOLDERS_A_PACKAGE)}/m${inner}/file-${file}.ts`
}

/** TypeScript of about `bytes`, with no line that another file has. */
export function sourceText(file: number, bytes: number): string {
  let text = `// marker-${file}-end\n`
  for (let step = 0; text.length < bytes; step++) {
    text += `export function step${file}x${step}(value: number): number {\n  return value * ${file} + ${step}\n}\n\n`
  }
  return text
}

/** A new folder of source files. */
export function sources(files: number, bytes = 1000, root = folder('project')): string {
  for (let file = 0; file < files; file++) {
    const path = join(root, sourcePath(file))
    if (file % FILES_A_FOLDER === 0) mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, sourceText(file, bytes))
  }
  return root
}

/** A new repository, with its source files committed. */
export function repository(files: number, bytes?: number): string {
  const cwd = sources(files, bytes)
  const settings = ['user.name=Bench', 'user.email=bench@example.invalid', 'gc.auto=0', 'core.bigFileThreshold=1']
  for (const command of ['init -q', 'add -A', 'commit -qm Start', 'status --porcelain']) {
    execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...command.split(' ')], { cwd })
  }
  // Or the disk would be catching up while the clock runs.
  execFileSync('sync', ['--file-system', cwd])
  return cwd
}

/** A repository that several rows use, since a large one takes seconds to make. */
export function sharedRepository(files: number): string {
  const root = shared.get(files) ?? repository(files)
  shared.set(files, root)
  return root
}
