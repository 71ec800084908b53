// The `include` and `exclude` settings, whose patterns mean what they mean in `.gitignore`.

export interface Patterns {
  /** Whether a workspace-relative path matches, or lies in a folder that does. */
  matches(path: string, isFolder: boolean): boolean
  /** The folders that anchored patterns start with, up to their first wildcard. */
  bases: string[]
}

export async function compilePatterns(written: string[]): Promise<Patterns> {
  if (written.length === 0) return { matches: () => false, bases: [] }
  const [{ default: ignore }, { default: braces }] = await Promise.all([import('ignore'), import('braces')])
  // Beyond git's syntax, `./data` and `*.{db,sqlite}` work as they do in a shell.
  const patterns = written
    .flatMap((pattern) => (pattern.includes('{') ? braces(pattern, { expand: true, keepEscaping: true }) : pattern))
    .map((pattern) => pattern.replace(/^(!?)\.\//, '$1/'))
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns)
  const bases = patterns
    .filter((pattern) => !pattern.startsWith('!') && /\/./.test(pattern))
    .map((pattern) => pattern.replace(/[^/]*[*?[\\].*/s, '').replace(/^\/|\/$/g, ''))
  return { matches: (path, isFolder) => matcher.ignores(isFolder ? `${path}/` : path), bases: bases.filter(Boolean) }
}
