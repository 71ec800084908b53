// No event says which folders a host was given besides its project, so they are read from its command line and settings.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { expandHome, readSettingsFile, realPath, tryLstat } from '@belay/paths'
import type { FolderSources } from './host.ts'

interface Process {
  parent: number
  argv: string[]
}

function readProcess(id: number): Process | undefined {
  return attempt(() => {
    if (process.platform === 'linux') {
      const parent = /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1]
      return { parent: Number(parent), argv: readFileSync(`/proc/${id}/cmdline`, 'utf8').split('\0') }
    }
    // Here a folder with a space in its name falls apart, and is not found.
    const listed = execFileSync('/bin/ps', ['-ww', '-o', 'ppid=,args=', '-p', String(id)], { encoding: 'utf8' })
    const [parent, ...argv] = listed.trim().split(/\s+/)
    return { parent: Number(parent), argv }
  })
}

/** The host is the nearest process above the hook that is not a shell. */
function hostArguments(id: number | undefined): string[] {
  const found = id ? readProcess(id) : undefined
  return found && /^(ba|da|z)?sh$/.test(basename(found.argv[0] ?? ''))
    ? hostArguments(found.parent)
    : (found?.argv ?? [])
}

function valuesOf(argv: readonly string[], { flag, takes }: FolderSources): string[] {
  return argv.flatMap((word, at) => {
    if (word !== flag && !word.startsWith(`${flag}=`)) return []
    const rest = word === flag ? argv.slice(at + 1) : [word.slice(flag.length + 1)]
    const end = takes === 'words' ? [...rest, '-'].findIndex((next) => next.startsWith('-')) : 1
    return rest.slice(0, end).flatMap((value) => (takes === 'commas' ? value.split(',') : value))
  })
}

/** The real paths of the folders. Relative ones count from `project`, where the host was started. */
export async function givenFolders(sources: FolderSources, project: string): Promise<string[]> {
  const { parse } = await import('jsonc-parser')
  const { files = [], key = [] } = sources.settings?.(project) ?? {}
  const set = files.flatMap((file): unknown =>
    key.reduce((value, name) => value?.[name], parse(readSettingsFile(file).replace(/^\uFEFF/, ''))),
  )
  return [...valuesOf(hostArguments(caller().parent), sources), ...set]
    .flatMap((folder) =>
      typeof folder === 'string' && folder.trim()
        ? realPath(resolve(project, expandHome(folder.trim(), caller().home)))
        : [],
    )
    .filter((folder) => tryLstat(folder)?.isDirectory())
}
