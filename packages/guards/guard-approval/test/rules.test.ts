// These commands are only ever checked, never run.
import { shellFootprint } from '@belay/footprints'
import { Grants } from '@belay/guard-approval'
import { BELAY_EXECUTOR } from '@belay/hooks'
import { expect, needs, test, vi } from '#test'

const userFile = () => `${process.env.XDG_CONFIG_HOME}/belay/belay.yml`
const verdictOf = async (belay, command) => {
  const { decision, rule } = JSON.parse((await belay.cli('check', '--shell', command, '--json')).stdout)
  return decision === 'allow' ? decision : rule
}

/** Answers "always" to what a command asks. The executor here runs nothing. */
async function allow({ ctx }, command) {
  const { workspace: cwd } = ctx.session.store
  const footprint = shellFootprint(command, { cwd, home: process.env.HOME }).map((one) => ({ ...one, inShell: true }))
  const executor = { facts: BELAY_EXECUTOR, describe: (args) => ({ args, footprint }), ask: async () => 'always' }
  await ctx.hooks.open({ id: 'a', name: 'bash', args: { command }, cwd, signal: AbortSignal.any([]) }, executor)
}

test.for([
  ['gh run view 1', 'gh run delete 1'],
  ['gh run rerun 1', 'gh run delete 1'],
  ['gh api -X POST repos/o/r/issues', 'gh api -X DELETE repos/o/r'],
  ['aws logs tail api', 'aws logs delete-log-group --log-group-name api'],
  ['curl example.invalid:3000', 'curl -X DELETE example.invalid:3000/a'],
  ['php artisan migrate:status', 'php artisan migrate:fresh'],
  ['docker compose exec web pytest', 'docker compose exec web rm -rf /data'],
  ['docker compose down', 'docker compose down -v'],
  ['prisma db push', 'prisma db push --force-reset'],
  ['prisma migrate deploy', 'prisma migrate reset'],
  ["psql -c 'insert into t values (1)'", "psql -c 'drop table t'"],
])('a yes to `%s` does not cover `%s`', async ([first, second], { belay }) => {
  const runtime = await belay.start({ plugins: { 'guard-approval': { network: false } } })
  expect((await belay.check('bash', { command: first })).decision).toBe('ask')
  await allow(runtime, first)
  expect((await belay.check('bash', { command: first })).decision).toBe('allow')
  expect(await belay.check('bash', { command: second })).toMatchObject({ decision: 'ask', rule: 'remote-change' })
})

test('a grant from before covers what it was given for, and one for a read covers no change', async ({ belay }) => {
  const { ctx } = await belay.start({ plugins: { 'guard-approval': { network: false } } })
  const given = { 'git push --dry-run': 'git push', 'gh run view 1': 'gh run', 'gh api -X DELETE repos/o/r': 'gh api' }
  for (const [command, subject] of Object.entries(given)) {
    const permits = ['remote-change', 'network'].map((rule) => ({ rule, kind: 'command', subject }))
    new Grants(ctx.session.store).add({
      status: 'always',
      session: 's',
      summary: `bash ${command}`,
      reason: '',
      permits,
    })
  }
  const decide = async (command) => (await belay.check('bash', { command })).decision
  expect([await decide('gh run view 2'), await decide('gh api -X DELETE repos/o/r')]).toEqual(['allow', 'allow'])
  expect([await decide('gh run delete 2'), await decide('git push')]).toEqual(['ask', 'ask'])
})

test('an unknown program with a destructive verb asks unless it is confined', async ({ belay, skip }) => {
  needs(skip, 'bwrap')
  vi.stubEnv('BELAY_SANDBOX', 'auto')
  expect((await belay.check('bash', { command: 'acmectl purge' })).decision).toBe('allow')
  expect(await belay.check('bash', { command: 'acmectl purge', needs: { network: true } })).toMatchObject({
    rule: 'destructive-command',
    reason: expect.stringContaining('`acmectl purge`'),
  })
})

test("the user's own rules decide, and check names each rule with its file", async ({ belay, project }) => {
  const rules = [
    'rollo:',
    '  changes: [rollout]',
    '  examples: { ask: [rollo status] }',
    'prisma:',
    '  local: [migrate dev]',
  ]
  project.write({
    [userFile()]: `plugins:\n  commands:\n    rules:\n${rules.map((line) => `      ${line}\n`).join('')}`,
  })
  expect(await verdictOf(belay, 'timeout 5 rollo --fast rollout')).toBe('remote-change')
  expect(await verdictOf(belay, 'rollo status; prisma migrate dev')).toBe('allow')
  const { stdout } = await belay.cli('check', '--shell', 'rollo rollout && prisma migrate reset && git push')
  expect(stdout).toContain(`rollo, in ${userFile()}:4`)
  expect(stdout).toContain('prisma, in rules/migrations.yml')
  expect(stdout).toContain('git push, in src/programs/git.ts')
  expect((await belay.cli('doctor')).stdout).toContain('lets `rollo status` pass')

  project.write({ [userFile()]: 'plugins:\n  commands:\n    rules:\n      rollo: { chnages: [rollout] }\n' })
  expect((await belay.cli('check', '--shell', 'ls')).stderr).toMatch(/belay.yml:4: .*chnages is not a setting.*changes/)
})

test("an untrusted workspace's rules can only tighten", async ({ belay, project }) => {
  const rules = (text) => `plugins:\n  commands:\n    rules: { ${text} }\n`
  project.write({
    [userFile()]: rules('rollo: { changes: [rollout] }'),
    'belay.yml': rules(
      'rollo: { changes: [other], local: [rollout] }, git: { looks: [push] }, seed: { otherwise: changes, risk: privilege }',
    ),
  })
  expect((await belay.cli('check', '--shell', 'ls')).stderr).toContain('left out: commands.rules')
  expect(await verdictOf(belay, 'rollo rollout')).toBe('remote-change')
  expect(await verdictOf(belay, 'git push')).toBe('remote-change')
  // A yes to `privilege` would lift the sandbox.
  expect(await verdictOf(belay, 'seed')).toBe('destructive-command')
  await belay.cli('trust')
  expect(await verdictOf(belay, 'git push')).toBe('allow')
})
