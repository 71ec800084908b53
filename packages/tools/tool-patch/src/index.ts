import { PatchError, type PlannedFile, parsePatch, patchFootprint, planPatch } from '@belay/patch'
import { defineTool } from '@belay/tools'
import { ENCODING, type Workspace } from '@belay/workspace'
import type { Context } from 'cordis'
import { applyChanges } from './transaction.ts'

export const name = 'tool-patch'
export const inject = ['tools', 'workspace']

const MAX_LISTED = 100
const MAX_DIFF = 100_000

const DESCRIPTION = `Add, update, move and delete files with one patch. All files change, or none does.
Send a unified diff, or this format:

*** Begin Patch
*** Add File: docs/new.md
+every line starts with a plus
*** Update File: src/old-name.py
*** Move to: src/new-name.py
@@ def total(items):
 context, copied exactly
-removed line
+added line
 context
*** Delete File: unused.txt
*** End Patch

"*** Move to" is optional. Start each hunk with "@@", and give it enough context to fit in one place only, \
usually three lines on each side. After "@@" you may name the line that opens its class or function.`

interface Summary {
  action: 'added' | 'deleted' | 'moved' | 'updated'
  path: string
  from?: string
  added: number
  removed: number
  /** Absent for UTF-8. */
  encoding?: string
  diff: string
}

async function summarize(
  { from, to, original, text = '', encoding }: PlannedFile,
  { display, diff }: Workspace,
): Promise<Summary> {
  const before = from === undefined ? undefined : { path: from, text: original?.text ?? '' }
  const after = to === undefined ? undefined : { path: to, text }
  const common = { path: display(to ?? from ?? ''), ...(encoding && { encoding }), ...(await diff(before, after)) }
  if (!before || !after) return { action: before ? 'deleted' : 'added', ...common }
  return from === to ? { action: 'updated', ...common } : { action: 'moved', from: display(before.path), ...common }
}

function report(summaries: Summary[]): string {
  const line = ({ action, path, from, added, removed, encoding }: Summary): string =>
    `${action} ${from ? `${from} to ` : ''}${path} (+${added} -${removed})${encoding ? ` [Encoding: ${encoding}.]` : ''}`
  const lines = summaries.slice(0, MAX_LISTED).map(line)
  if (summaries.length > MAX_LISTED) lines.push(`and ${summaries.length - MAX_LISTED} more files`)
  return ['Applied the patch:', ...lines].join('\n')
}

function joinDiffs(summaries: Summary[]): string {
  let joined = ''
  for (const [i, { diff }] of summaries.entries()) {
    if (joined.length > MAX_DIFF) return `${joined}[… the diffs of ${summaries.length - i} more files]\n`
    joined += diff
  }
  return joined
}

export function apply(ctx: Context): void {
  const { tools, workspace } = ctx
  tools.register(
    defineTool({
      name: 'apply_patch',
      description: DESCRIPTION,
      parameters: {
        type: 'object',
        properties: {
          patch: { type: 'string', description: 'The whole patch. Paths are relative to the workspace.' },
          encoding: { ...ENCODING, description: `${ENCODING.description} It applies to every file in the patch.` },
        },
        required: ['patch'],
        additionalProperties: false,
      },
      annotations: { destructive: true, idempotent: false },
      footprint: ({ patch, encoding }) => patchFootprint(patch, 'patch', workspace.root, encoding),
      async execute({ patch, encoding }, { signal }) {
        const files = await planPatch(parsePatch(patch), workspace.root, { encoding }).catch((error) => {
          throw error instanceof PatchError ? new Error(error.describe((path) => !workspace.isConcealed(path))) : error
        })
        if (files.length === 0)
          throw new Error('The patch changes nothing. Mark removed lines with "-" and added ones with "+".')
        const summaries = await Promise.all(files.map((file) => summarize(file, workspace)))
        signal.throwIfAborted()
        applyChanges(files, workspace.display)
        return {
          text: report(summaries),
          data: { files: summaries.map(({ diff, ...summary }) => summary), diff: joinDiffs(summaries) },
        }
      },
    }),
  )
}
