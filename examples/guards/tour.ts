// Makes the mistakes that agents make, and prints what the model would read. Tools and guards are the real ones.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createRuntime } from 'belay-agent'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'belay-guards-')))
const workspace = join(scratch, 'shop')
for (const name of ['BELAY_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME'])
  process.env[name] = join(scratch, name.toLowerCase())
mkdirSync(join(workspace, 'src/utils'), { recursive: true })
writeFileSync(join(workspace, 'src/utils/total.js'), 'export function total(net) {\n\treturn net * 1.19\n}\n')
writeFileSync(join(workspace, 'NOTES.md'), 'Written by the user, and not yet read by the agent.\n')

const runtime = await createRuntime({ workspace, plugins: { 'tool-safe-delete': true } })

async function show(title: string, tool: string, args: object): Promise<void> {
  const { status, text, verdict } = await runtime.call(tool, args)
  console.log(`${title}\n  ${tool} ${JSON.stringify(args)}`)
  console.log(`  ${verdict.decision === 'deny' ? `denied by ${verdict.guard}` : status}:`)
  console.log(`${text.replace(/^(?=.)/gm, '    ')}\n`)
}

const patch = `*** Begin Patch
*** Update File: src/utils/total.js
@@
 export function total(net) {
-    return net * 1.19
+    return net * 1.2
 }
*** End Patch`

try {
  await show('A patch with spaces where the file has a tab', 'apply_patch', { patch })
  await show('A guessed absolute path', 'read', { file_path: '/home/someone/shop/src/utils/total.js' })
  await show('A search of a folder that does not exist', 'grep', { pattern: 'total', path: 'src/util' })
  await show('Overwriting a file unseen', 'write', { file_path: 'NOTES.md', content: 'Raised the tax.\n' })
  for (let round = 1; round <= 6; round++) {
    const args = { pattern: 'discount' }
    if (round % 3 === 0) await show(`The same search, round ${round}`, 'grep', args)
    else await runtime.call('grep', args)
  }
  await show('Deleting outside the workspace', 'safe_delete', { path: '../other' })
  await show('Deleting without destroying', 'safe_delete', { path: 'NOTES.md' })
} finally {
  await runtime.dispose()
  rmSync(scratch, { recursive: true })
}
