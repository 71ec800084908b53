// Installed dependencies are not covered, so an undo that changes a manifest leaves them out of line.
import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { quote } from '@belay/shell-syntax'
import type { Change } from './entry.ts'

/** For each manifest, the command that goes with each lockfile. Without a lockfile, the one under `''` applies. */
const MANAGERS: Record<string, Record<string, string>> = {
  'package.json': {
    'pnpm-lock.yaml': 'pnpm install',
    'yarn.lock': 'yarn install',
    'bun.lock': 'bun install',
    'bun.lockb': 'bun install',
    'package-lock.json': 'npm install',
    'npm-shrinkwrap.json': 'npm install',
    '': 'npm install',
  },
  'pyproject.toml': {
    'uv.lock': 'uv sync',
    'poetry.lock': 'poetry sync',
    'pdm.lock': 'pdm sync',
    '': 'pip install -e .',
  },
  'requirements.txt': { '': 'pip install -r requirements.txt' },
  Pipfile: { 'Pipfile.lock': 'pipenv sync', '': 'pipenv install' },
  Gemfile: { 'Gemfile.lock': 'bundle install', '': 'bundle install' },
  'composer.json': { 'composer.lock': 'composer install', '': 'composer install' },
  'Cargo.toml': { 'Cargo.lock': 'cargo fetch', '': 'cargo fetch' },
  'go.mod': { 'go.sum': 'go mod download', '': 'go mod download' },
  'mix.exs': { 'mix.lock': 'mix deps.get', '': 'mix deps.get' },
  'pubspec.yaml': { 'pubspec.lock': 'dart pub get', '': 'dart pub get' },
  Podfile: { 'Podfile.lock': 'pod install', '': 'pod install' },
}

/** The commands, to be run from `root`, for the manifests and lockfiles among `changes`. */
export function reinstallCommands(root: string, changes: readonly Change[]): string[] {
  const planned = new Map(changes.map(({ path, after }) => [path, after !== undefined]))
  const willExist = (path: string): boolean => planned.get(path) ?? existsSync(join(root, path))
  const commands = changes.flatMap(({ path }) => {
    const { dir, base } = posix.parse(path)
    const [manifest, byLock] =
      Object.entries(MANAGERS).find(([name, locks]) => name === base || Object.hasOwn(locks, base)) ?? []
    if (!manifest || !byLock || posix.isAbsolute(path) || !willExist(posix.join(dir, manifest))) return []
    const within = (folder: string, command = ''): string =>
      folder ? `(cd ${quote(`./${folder}`)} && ${command})` : command
    // The lockfile of a monorepo is in a folder above.
    for (let folder = dir; ; folder = posix.parse(folder).dir) {
      const lock = Object.keys(byLock).find((name) => name && willExist(posix.join(folder, name)))
      if (lock) return within(folder, byLock[lock])
      if (!folder) return within(dir, byLock[''])
    }
  })
  return [...new Set(commands)]
}
