import { execFile } from 'node:child_process'
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { REPOSITORY } from '../commands.ts'
import type { Project } from '../project.ts'
import { bareEnvironment } from './programs.ts'

/** The built Belay, in a scratch folder whose name a shell would take apart. */
export class Built {
  readonly program: string

  constructor(private readonly project: Project) {
    const folder = project.path(`../it's $my tools`)
    cpSync(join(REPOSITORY, 'dist'), join(folder, 'dist'), { recursive: true })
    symlinkSync(join(REPOSITORY, 'node_modules'), join(folder, 'node_modules'))
    this.program = join(folder, 'dist/belay.cjs')
  }

  /** Runs it in the project, with the state folder that a host's hook finds. Throws unless it succeeds. */
  async run(...args: string[]): Promise<string> {
    const options = { cwd: this.project.root, env: bareEnvironment() }
    return (await promisify(execFile)(process.execPath, [this.program, ...args], options)).stdout
  }

  /** Keeps each event that `belay hook` reads from now on. The returned function gives them, one a line. */
  record(): () => string {
    const log = this.project.path('../events.jsonl')
    const tap = `if (process.argv[2] === 'hook') {
      const [fs, chunks, { push }] = [require('node:fs'), [], process.stdin]
      const { readSync } = fs
      const keep = (chunk) => {
        if (chunk?.length) chunks.push(Buffer.from(chunk))
        else fs.appendFileSync(${JSON.stringify(log)}, Buffer.concat(chunks).toString().trim() + '\\n')
      }
      process.stdin.push = (chunk) => (keep(chunk), push.call(process.stdin, chunk))
      fs.readSync = (fd, buffer, offset, ...rest) => {
        const length = readSync(fd, buffer, offset, ...rest)
        if (fd === 0) keep(buffer.subarray(offset, offset + length))
        return length
      }
    }`
    writeFileSync(
      this.program,
      readFileSync(this.program, 'utf8').replace(/^#!.*/, () => tap),
    )
    return () => (existsSync(log) ? readFileSync(log, 'utf8') : '')
  }
}
