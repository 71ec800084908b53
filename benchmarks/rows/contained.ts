// What `belay install claude --auto` adds to a command: the wrapper's question to the daemon, and the sandbox.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, run, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, repository } from '../scratch.ts'
import { HOOK, ShellCall } from './hooks.ts'

export async function contained(): Promise<Result[]> {
  const workspace = repository(100)
  writeFileSync(join(workspace, 'where.sh'), 'echo "$BELAY_CONFINED"\n')
  await run([process.execPath, BELAY, 'install', 'claude', '--auto'], workspace)
  const settings = JSON.parse(readFileSync(join(workspace, '.claude/settings.local.json'), 'utf8'))
  const env: Record<string, string> = { ...settings.env, SHELL: 'bash', CLAUDE_CODE_SESSION_ID: 'contained' }

  const added = (command: string) => async (round: number) => {
    const call = new ShellCall(workspace, 'contained', `${command} # ${round}`)
    const script = `eval '${command} # ${round}' && pwd -P >| ${process.env.TMPDIR}/claude-0000-cwd`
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
