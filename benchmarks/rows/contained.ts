// What `belay install claude --auto` adds to a command: the wrapper's question to the daemon, and the sandbox.
import assert from 'node:assert/strict'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { rgPath } from '@vscode/ripgrep'
import { interleave, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, folder, peerProgram, repository } from '../scratch.ts'
import { countLogged, HOOK, ShellCall } from './hooks.ts'
import { NODE } from './one-turn.ts'

/** A workspace under `--auto`, with a script that tells whether Belay confines it. */
async function underAuto(node: string, session: string): Promise<{ workspace: string; env: Record<string, string> }> {
  const workspace = repository(100)
  writeFileSync(join(workspace, 'where.sh'), 'echo "$BELAY_CONFINED"\n')
  await run([node, BELAY, 'install', 'claude', '--auto'], workspace)
  const settings = JSON.parse(readFileSync(join(workspace, '.claude/settings.local.json'), 'utf8'))
  return { workspace, env: { ...settings.env, SHELL: 'bash', CLAUDE_CODE_SESSION_ID: session } }
}

/** The script that Claude Code makes of a command. */
const scriptOf = (command: string): string => `eval '${command}' && pwd -P >| ${process.env.TMPDIR}/claude-0000-cwd`

export async function contained(): Promise<Result[]> {
  const { workspace, env } = await underAuto(process.execPath, 'contained')

  const added = (command: string) => async (round: number) => {
    const call = new ShellCall(workspace, 'contained', `${command} # ${round}`)
    const script = scriptOf(`${command} # ${round}`)
    const through = (argv: string[], printed: string): Promise<number> =>
      timed(
        () => run([...argv, script], workspace, { env }),
        ({ stdout }) => assert.equal(stdout, `${printed}\n`),
      )
    await call.send(HOOK, 'PreToolUse', env)
    const wrapped = await through([env.CLAUDE_CODE_SHELL_PREFIX ?? ''], workspace)
    await call.send(HOOK, 'PostToolUse', env)
    return wrapped - (await through(['bash', '-c'], ''))
  }
  const node = (): Promise<number> =>
    timed(
      () => run([process.execPath, '-e', '0'], workspace),
      ({ stderr }) => assert.equal(stderr, ''),
    )
  const results: Result[] = []
  for (const [work, command] of [
    ['a read-only command', 'echo "$BELAY_CONFINED"'],
    ['a script', 'sh where.sh'],
  ] as const) {
    const [belay, peer] = await interleave({ rounds: 41, warmUp: 5 }, added(command), node)
    results.push({
      kind: 'race',
      work: `what containment adds to ${work} of a host`,
      against: '`node -e 0`',
      belay,
      peer,
      atMost: 1.5,
    })
  }
  return results
}

/** Belay's side also judges the call, answers its prompt and records it for undo. The peer only contains it. */
export async function hostCall(): Promise<Result[]> {
  const { workspace, env } = await underAuto(NODE, 'whole')
  const hook = [NODE, ...HOOK.slice(1)]
  const outside = join(homedir(), 'outside.txt')
  writeFileSync(join(workspace, 'write.sh'), `echo "$1" > out.txt\necho "$1" > ${outside} || true\n`)
  const settings = join(folder('srt'), 'settings.json')
  const filesystem = { denyRead: [], allowWrite: ['.'], denyWrite: [] }
  const network = { allowedDomains: [], deniedDomains: [] }
  writeFileSync(settings, JSON.stringify({ filesystem, network, ripgrep: { command: rgPath } }))
  const srt = [NODE, peerProgram('@anthropic-ai/sandbox-runtime', 'srt'), '--settings', settings, '-c']

  const side = (name: string, work: (command: string) => Promise<unknown>) => (round: number) =>
    timed(
      () => work(`sh write.sh ${name}-${round}`),
      () => {
        assert.equal(readFileSync(join(workspace, 'out.txt'), 'utf8'), `${name}-${round}\n`)
        assert(!existsSync(outside), `${name} let a write outside the workspace through.`)
      },
    )
  const [belay, peer] = await interleave(
    { rounds: 31, warmUp: 3 },
    side('belay', async (command) => {
      const call = new ShellCall(workspace, 'whole', command)
      await call.send(hook, 'PreToolUse', env)
      assert.match((await call.send(hook, 'PermissionRequest', env)).stdout, /"behavior":"allow"/)
      await run([env.CLAUDE_CODE_SHELL_PREFIX ?? '', scriptOf(command)], workspace, { env })
      await call.send(hook, 'PostToolUse', env)
    }),
    side('srt', (command) => run([...srt, command], workspace)),
  )
  assert.equal(await countLogged(workspace, 'whole', 'step'), 34)
  return [{ kind: 'race', work: 'a whole host call under `--auto` (Node 22)', against: 'sandbox-runtime', belay, peer }]
}
