import { readdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { attempt } from '@belay/errors'
import { gitFolders, repositoryOf } from '@belay/git'
import { expandHome, realPath } from '@belay/paths'
import { absolute, hole, isKnown } from '@belay/shell-syntax'
import type { Run } from '../run.ts'

/** The repository that a git command acts on, as far as its files tell. */
export class Repository {
  /** The top of the working tree. */
  readonly root: string
  /** Its `.git`: a folder, or in a linked worktree a file. */
  readonly entry: string
  /** Whether it exists already. */
  readonly found: boolean

  constructor(private readonly run: Run) {
    const { state } = run
    const [flags] = run.globals
    const [start] = run.paths('.', true)
    run.reading.budget.spend(start?.split('/').length)
    const top = start && repositoryOf(realPath(start))?.root
    const folder = flags?.value('--git-dir') ?? state.value('GIT_DIR')
    const tree = flags?.value('--work-tree') ?? state.value('GIT_WORK_TREE') ?? (folder ? '.' : top)
    this.found = top !== undefined && !folder
    this.root = absolute(state.cwd, tree ?? '.')
    this.entry = folder ? absolute(state.cwd, folder) : `${top ?? state.cwd}/.git`
  }

  /** The folder with the settings and the hooks, which linked worktrees share. */
  get common(): string {
    return isKnown(this.entry) ? gitFolders(this.entry).commonDir : this.entry
  }

  /** Whether it is a submodule, or a repository of its own inside another. */
  get isNested(): boolean {
    if (!this.found || !isKnown(this.entry)) return false
    return gitFolders(this.entry).gitDir === this.common && repositoryOf(dirname(this.root)) !== undefined
  }

  /** The HEAD files of its other worktrees. In a reftable repository, each names the branch `.invalid`. */
  otherHeads(): string[] {
    if (!isKnown(this.entry)) return []
    const linked = (attempt(() => readdirSync(`${this.common}/worktrees`)) ?? []).map(
      (name) => `${this.common}/worktrees/${name}`,
    )
    const { gitDir } = gitFolders(this.entry)
    return [this.common, ...linked]
      .filter((folder) => folder !== gitDir)
      .map((folder) => this.run.disk.text(`${folder}/HEAD`).trim())
  }

  /** Notes that a ref is replaced by a command that does so even if another worktree has it checked out. */
  forces(ref: string, reason: string): void {
    const heads = [`ref: ${ref}`, 'ref: refs/heads/.invalid']
    const isTaken =
      ref.startsWith('refs/heads/') && this.otherHeads().some((head) => heads.includes(head) || !isKnown(ref))
    if (isTaken) this.run.risk('history', `${reason} that another worktree may have checked out`)
    else this.run.movesRefs(reason)
  }

  /** The values of a setting such as `remote.origin.url`, the user's before the repository's. */
  settings(key: RegExp): string[] {
    const { run } = this
    const files = [run.home('.config/git/config'), run.home('.gitconfig'), `${this.common}/config`]
    const lines = files.filter(isKnown).flatMap((file) => run.disk.text(file).split('\n'))
    run.reading.budget.spend(lines.length / 50)
    let section = ''
    return lines.flatMap((line) => {
      const header = /^\s*\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line)
      if (header) section = header.slice(1).filter(Boolean).join('.')
      const [, name, value = ''] = /^\s*([\w-]+)\s*=(.*)/.exec(line) ?? []
      return name && key.test(`${section}.${name}`) ? [value.trim().replace(/^"(.*)"$/, '$1')] : []
    })
  }

  /** Notes that git writes to `.git`, and runs any of these hooks that are installed. */
  record(...hooks: string[]): void {
    const { run } = this
    run.touch('add', this.entry, { git: true })
    if (hooks.length === 0 || !isKnown(this.entry)) return
    const custom = this.settings(/^core\.hookspath$/i).at(-1)
    const folder = custom ? absolute(this.root, expandHome(custom, run.home(''))) : `${this.common}/hooks`
    const hook = hooks.find((name) => run.disk.stat(`${folder}/${name}`))
    if (hook) run.unknown(`it runs the repository's ${hook} hook`)
  }

  /** Changes files of the working tree: those that the pathspecs name, or any. */
  change(pathspecs: readonly string[] = [], access: 'write' | 'delete' = 'write', keepsIgnored = true): void {
    const { run } = this
    const some = { partial: true, ...(keepsIgnored && { keepsIgnored }) }
    if (pathspecs.length === 0) run.touch(access, this.root, some)
    for (const spec of pathspecs) {
      // Git stays inside its working tree, whatever a pathspec turns out to be.
      if (!isKnown(spec) || /^:|[*?[]/.test(spec)) run.touch(access, this.root, some)
      else if (run.isFolder(spec)) run.touch(access, spec, some)
      else run.touch(access, spec)
    }
  }

  private connect(url: string): void {
    const isHttp = /^https?:/.test(url) && this.settings(/^url\.(ssh:|\w+@).*insteadof$/i).length === 0
    const address = /^\w+:\/\//.test(url) ? url : /^([^/]+):/.exec(url)?.[1]
    const usualPort = /^https?:/.test(url) ? undefined : url.startsWith('git:') ? 9418 : 22
    this.run.network(address, address === undefined ? undefined : isHttp ? 'proxy' : 'direct', usualPort)
  }

  /** Talks to a remote, given by name or by address. A remote on this machine is a folder like any other. */
  contact(remote: string | undefined, access: 'search' | 'write'): void {
    const { run } = this
    if (access === 'search') run.onlyReads()
    const name = (remote ?? '.*').replace(remote ? /\W/g : /^$/, '\\$&')
    const known = remote === undefined || (isKnown(remote) && remote.length < 200)
    const urls = known ? this.settings(new RegExp(`^remote\\.${name}\\.(push)?url$`, 'i')) : []
    for (const url of urls.length > 0 ? urls : [remote ?? hole('text', 'origin')]) {
      if (url.startsWith('ext::')) run.unreadable('its remote is a command')
      else if (!/^(\/|\.\.?(\/|$)|file:\/\/)/.test(url)) this.connect(url)
      else run.touch(access, absolute(urls.length > 0 ? this.root : run.state.cwd, url.replace('file://', '')))
    }
  }
}
