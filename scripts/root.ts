import { join } from 'node:path'
import { globSync } from 'tinyglobby'

export const ROOT = join(import.meta.dirname, '..')

/** The repository's paths that match, from its root, in an order that no locale or file system changes. */
export function find(pattern: string, options: { onlyDirectories?: true } = {}): string[] {
  return globSync(pattern, { cwd: ROOT, ignore: ['**/node_modules', 'dist'], expandDirectories: false, ...options })
    .map((path) => path.replace(/\/$/, ''))
    .sort()
}
