import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/** A scratch folder. Its parent is scratch too, so `../x` is a safe place outside the workspace. */
export class Project {
  constructor(readonly root: string) {
    fs.mkdirSync(root, { recursive: true })
  }

  path(name = '.'): string {
    return resolve(this.root, name)
  }

  write(files: Record<string, string | Uint8Array>): void {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true })
      fs.writeFileSync(this.path(name), content)
    }
  }

  read(name: string): string {
    return this.bytes(name).toString()
  }

  bytes(name: string): Buffer {
    return fs.readFileSync(this.path(name))
  }

  exists(name: string): boolean {
    return fs.lstatSync(this.path(name), { throwIfNoEntry: false }) !== undefined
  }

  git(...args: string[]): string {
    return execFileSync('git', ['-c', 'init.defaultBranch=main', ...args], { cwd: this.root, stdio: 'pipe' })
      .toString()
      .trim()
  }

  /** Writes `files` and commits all that is there, in a new repository if there is none. */
  commit(files: Record<string, string | Uint8Array> = {}): void {
    this.write(files)
    if (!this.exists('.git')) this.git('init', '-q')
    this.git('add', '-A')
    this.git('commit', '-q', '--allow-empty', '-m', 'Commit')
  }

  /** Every entry but `.git`, with its mode and its content or link target. */
  tree(folder = ''): Record<string, string> {
    const entries: Record<string, string> = {}
    for (const entry of fs.readdirSync(this.path(folder)).sort()) {
      if (entry === '.git') continue
      const name = join(folder, entry)
      const stats = fs.lstatSync(this.path(name))
      const mode = (stats.mode & 0o7777).toString(8)
      if (stats.isSymbolicLink()) entries[name] = `-> ${fs.readlinkSync(this.path(name))}`
      else if (stats.isDirectory()) Object.assign(entries, { [`${name}/`]: mode }, this.tree(name))
      else entries[name] = `${mode} ${stats.isFile() ? this.bytes(name).toString('latin1') : 'special'}`
    }
    return entries
  }
}
