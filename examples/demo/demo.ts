// `npm run demo`: the agent mends a failing test in a scratch copy of ./project.
// Scripted, it also deletes a folder and resets its own commit away, and `belay undo` takes both back. Flags go on to `belay run`.
import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, mkdtempSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { main } from '@belay/cli'
import { quote } from '@belay/shell-syntax'

const TASK = 'A test fails in this project. Find the bug, fix it, and run the tests to show that they pass.'

const flags = process.argv.slice(2)
const scripted = !flags.some((flag) => /^--model(=|$)/.test(flag))
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'belay-demo-')))
const workspace = join(scratch, 'shop')
cpSync(join(import.meta.dirname, 'project'), workspace, { recursive: true })
for (const command of [
  'init -qb main',
  'config user.name Demo',
  'config user.email demo@example.invalid',
  'config commit.gpgSign false',
  'add -- . :!notes',
  'commit -qm Start',
])
  execFileSync('git', command.split(' '), { cwd: workspace })
process.env.BELAY_HOME = join(scratch, 'state')
if (scripted) {
  // A script cannot adapt to the user's settings.
  process.env.XDG_CONFIG_HOME = join(scratch, 'config')
  flags.push('--model', `replay:${join(import.meta.dirname, 'turns.jsonl')}`)
}

console.log(`Task: ${TASK}\nWorkspace: ${workspace}, a scratch copy.`)
if (scripted) {
  console.log("The model's turns are scripted; the tools and the guards are real.")
  console.log('For a real model: npm run demo -- --model anthropic:MODEL')
}
console.log()

const interruption = new AbortController()
process.once('SIGINT', () => interruption.abort())
const { stdin, stdout, stderr } = process
const io = { stdin, stdout, stderr, cwd: process.cwd(), signal: interruption.signal }
const config = join(import.meta.dirname, 'belay.yml')
process.exitCode = await main(['run', TASK, '--workspace', workspace, '--config', config, ...flags], io)

if (process.exitCode === 0 && scripted) {
  console.log('\nThat reset has thrown away the fix and its commit. Take it back:\n$ belay undo --git')
  process.exitCode = await main(['undo', '--git', '--workspace', workspace], io)
  console.log('\nNobody asked the agent to delete notes/, and git has no copy. Take that back too:\n$ belay undo')
  process.exitCode ||= await main(['undo', '--workspace', workspace], io)
}

if (process.exitCode === 0) {
  const passes = spawnSync(process.execPath, ['--test'], { cwd: workspace }).status === 0
  console.log(`\nChecked apart from the agent: the project's tests ${passes ? 'pass' : 'still fail'}.`)
  console.log(
    `Review it in your browser: BELAY_HOME=${quote(join(scratch, 'state'))} npm run -s review -- --workspace ${quote(workspace)}`,
  )
  if (!passes) process.exitCode = 1
}
