// Finds the workspace's secret files, at any depth, and reads the settings in them.
import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseEnv } from 'node:util'
import { attempt } from '@belay/errors'
import type { WorkspaceStore } from '@belay/session'
import { StateFile } from '@belay/state'
import { isEnvFile, isKeyFile, mayBeSecret, smallText } from './files.ts'

const SKIPPED = /^(\.git|node_modules|site-packages|__pycache__|\.next|\.gradle|\.tox)$/
/** A larger workspace is not searched for every command. Its list is kept, for a time that grows with its size. */
const SMALL_FOLDERS = 200
const MS_A_FOLDER = 3
const MAX_FOLDERS = 50_000

type Setting = [name: string, value?: string]

/** `NAME=value`, `"name": "value"` and netrc's `password value`. */
const SETTING =
  /(?<![\w.-])([\w.-]+)["']?(?:[ \t]*[=:][ \t]*|(?<=password)[ \t]+)(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"']+))/g
/** `NAME=value` or `NAME: value`, commented out or not. Only a `#` after a space ends the value. */
const ENV_LINE =
  /^[ \t]*(#[# \t]*)?(?:export[ \t]+)?([\w.-]+)[ \t]*([=:])[ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"'#]\S*(?:[ \t]+[^\s#]\S*)*|(?<==)#\S+))/gm
/** A line that is all key. The first branch passes over a certificate, which is public. */
const KEY_LINE = /BEGIN CERTIFICATE-----[^-]*|^(?![=-]{4})([\w+/=.-]{16,})[ \t]*$/gm
/** The stores whose values have no names, each with the pattern that captures a value. */
const UNNAMED = new Map([
  ['.pgpass', /^(?:(?:[^:\\\n]|\\.)*:){4}(.+)/gm],
  ['.htpasswd', /^[^:\n]*:(\S+)/gm],
  ['.git-credentials', /:\/\/(?:[^\s/:@]*:)?([^\s/@]+)@/g],
  ['.vault-token', /(\S+)/g],
])

/** Every value that the file shows, whether or not a program would load it. */
export function settingsIn(path: string, text = smallText(path) ?? ''): Setting[] {
  const file = basename(path)
  if (isEnvFile(file)) return [...envLines(text), ...Object.entries(parseEnv(text))]
  if (isKeyFile(file)) return [...text.matchAll(KEY_LINE)].map(([, line]) => ['private-key', line])
  const unnamed = UNNAMED.get(file.toLowerCase())
  if (unnamed) return [...text.matchAll(unnamed)].map(([, value]) => ['password', value])
  return [...text.matchAll(SETTING)].map(([, name = '', ...values]) => [
    name.replace(/(?<=[a-z])(?=[A-Z])/g, '_'),
    values.find(Boolean),
  ])
}

function envLines(text: string): Setting[] {
  return [...text.matchAll(ENV_LINE)].flatMap(([, comment, name = '', sign, ...values]): Setting[] => {
    const value = values.find(Boolean) ?? ''
    // `# Token: optional` is a remark, and its words are ordinary ones.
    const isRemark = comment && sign === ':' && !/\d/.test(value)
    return isRemark ? [] : [[name, value]]
  })
}

/** Breadth first, so that a limit costs the deepest ones. */
function search(root: string, limit: number): { files: string[]; folders: number } {
  const [files, folders] = [[] as string[], [root]]
  for (let at = 0; at < Math.min(folders.length, limit); at++) {
    const folder = folders[at] as string
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      if (entry.isDirectory()) SKIPPED.test(entry.name) || folders.push(join(folder, entry.name))
      else if (mayBeSecret(entry.name)) files.push(join(folder, entry.name))
    }
  }
  return { files, folders: Math.min(folders.length, limit) }
}

/** The files whose names may be those of secret ones. The workspace's own folder is always looked at afresh. */
export function candidateFiles({ workspace, folder }: WorkspaceStore): string[] {
  const cache = new StateFile(join(folder, 'secret-files.json'), 1, () => ({ files: [] as string[], until: 0 }))
  const known = attempt(() => cache.get())
  if (known && Date.now() < known.until) return [...new Set([...known.files, ...search(workspace, 1).files])]
  const { files, folders } = search(workspace, MAX_FOLDERS)
  if (folders > SMALL_FOLDERS) attempt(() => cache.set({ files, until: Date.now() + folders * MS_A_FOLDER }))
  return files
}
