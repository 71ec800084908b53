/** The arguments that identify a call of any tool. Others, such as file content, are too long to show. */
const SUMMARY_KEYS = ['command', 'action', 'plugin', 'tool', 'pattern', 'file_path', 'path', 'task_id']
/** The names that other agents' tools use for the same arguments. */
const HOST_SUMMARY_KEYS = ['filePath', 'notebook_path', 'dir_path', 'patchText']

const PATCHED_FILE = /^(?:\*\*\* (?:Add|Update|Delete) File: |\+\+\+ (?!\/dev\/null)(?:b\/)?|--- a\/)([^\t\r\n]+)/gm

/** What tells a person which call this is: its command, its paths or its pattern. */
export function summarizeArguments(given: unknown): string {
  if (typeof given !== 'object' || !given || Array.isArray(given)) return JSON.stringify(given) ?? ''
  const args = given as Record<string, unknown>
  const values = [...SUMMARY_KEYS, ...HOST_SUMMARY_KEYS]
    .map((key) => args[key])
    .filter((value) => typeof value === 'string')
  if (values.length > 0) return values.join(' ')
  const patched = typeof args.patch === 'string' ? [...args.patch.matchAll(PATCHED_FILE)].map(([, path]) => path) : []
  if (patched.length > 0) return [...new Set(patched)].join(', ')
  if (typeof args.description === 'string') return args.description
  return Object.keys(args).length > 0 ? JSON.stringify(args) : ''
}
