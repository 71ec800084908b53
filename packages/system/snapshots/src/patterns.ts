// The `include` and `exclude` settings, whose patterns mean what they mean in `.gitignore`.

const MAX_EXPANSIONS = 1000

export interface Patterns {
  /** Whether a workspace-relative path matches, or lies in a folder that does. */
  matches(path: string, isFolder: boolean): boolean
  /** The folders that anchored patterns start with, up to their first wildcard. */
  bases: string[]
}

export async function compilePatterns(written: string[]): Promise<Patterns> {
  if (written.length === 0) return { matches: () => false, bases: [] }
  const [{ default: ignore }, { expand }] = await Promise.all([import('ignore'), import('brace-expansion')])
  // Beyond git's syntax, `./data` and `*.{db,sqlite}` work as they do in a shell.
  const patterns = written
    .flatMap((pattern) => (pattern.includes('{') ? expand(pattern, { max: MAX_EXPANSIONS }) : pattern))
    .map((pattern) => pattern.replace(/^(!?)\.\//, '$1/'))
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns)
  const bases = patterns
    .filter((pattern) => !pattern.startsWith('!') && /\/./.test(pattern))
    .map((pattern) => pattern.replace(/[^/]*[*?[\\].*/s, '').replace(/^\/|\/$/g, ''))
  return { matches: (path, isFolder) => matcher.ignores(isFolder ? `${path}/` : path), bases: bases.filter(Boolean) }
}
