// Generated commands go only to a dry run. A patch is applied only if it stays inside its scratch project.
import * as fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from '#test'
import { CRASH, forAll, mutated, PATIENCE, reshaped } from './seed.ts'

const PATCHES = [
  '*** Begin Patch\n*** Update File: a\n*** Move to: c\n@@ one\n two\n-three\n+3\n*** End of File\n*** Delete File: b\n*** Add File: d/e\n+e\n*** End Patch\n',
  'diff --git a/a b/a\nold mode 100644\nnew mode 100755\n--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-b\n\\ No newline at end of file\n',
  'diff --git a/a "b/caf\\303\\251"\nsimilarity index 90%\nrename from a\nrename to "caf\\303\\251"\n--- a/a\n+++ "b/caf\\303\\251"\n@@ -2,0 +3 @@\n+new\n',
]
const PATCH_PIECES = [
  '\n',
  '\r\n',
  '\0',
  ' ',
  '+',
  '-',
  '@@',
  '"',
  '\\',
  '*** ',
  '```',
  '99999999999',
  '\ud800',
  'é',
  '\n*** Update File: a\n',
  '\n@@\n',
  '\n--- a/b\n+++ b/b\n',
]

test('a patch is read or refused, and changes only what its footprint names', PATIENCE, async ({ project, belay }) => {
  await belay.start({ plugins: { 'guard-loop': false, 'guard-budget': false } })
  const outcomes = new Set()
  await forAll(mutated(PATCHES, PATCH_PIECES), 120, async (patch) => {
    for (const name of fs.readdirSync(project.root)) fs.rmSync(project.path(name), { recursive: true })
    project.write({ a: 'one\ntwo\nthree\n', b: 'b' })
    const start = project.tree()
    const { decision, reason = '', footprint } = await belay.check('apply_patch', { patch })
    expect(reason).not.toMatch(CRASH)
    outcomes.add(decision)
    if (decision !== 'allow') return
    expect(footprint).not.toEqual([])
    if (!footprint.every(({ path }) => path.startsWith(`${project.root}/`))) return

    const { status, text } = await belay.call('apply_patch', { patch })
    expect(text).not.toMatch(CRASH)
    outcomes.add(status)
    const end = project.tree()
    if (status !== 'ok') expect(end).toEqual(start)
    const changed = Object.keys({ ...start, ...end }).filter((name) => start[name] !== end[name] && !name.endsWith('/'))
    expect(footprint.map(({ path }) => path)).toEqual(expect.arrayContaining(changed.map((name) => project.path(name))))
  })
  expect([...outcomes]).toEqual(expect.arrayContaining(['allow', 'deny', 'ok']))
})

const COMMANDS = [
  'for f in *.txt; do mv "$f" "${f%.txt}.md"; done',
  'cd src && find . -name "*.o" -print0 | xargs -0 rm -f',
  "cat <<'E' > a.txt\n$(ls)\nE",
  'if [[ -f a.txt ]]; then sed -i "s/a/b/" a.txt; else env A=1 bash -c "git clean -fdx"; fi',
  'f() { case $1 in a) tar xf a.tar -C src;; esac; }; f a 2>&1 | tee log',
]
const SHELL_PIECES = [...'\'"`\\;&|<>(){}[]$#*~=!\n\0', '$(', '${', '$((', '<<', ' -- ', '\ud800', ' fi ', ' eval ']

test(
  'a command gets a verdict, and noise after it never gets a deletion outside allowed',
  PATIENCE,
  async ({ project, belay }) => {
    project.write({ 'a.txt': 'a', 'src/b.o': '' })
    const deletion = 'rm ~/precious\n'
    fs.writeFileSync(`${process.env.HOME}/precious`, '')
    await forAll(mutated(COMMANDS, SHELL_PIECES), 100, async (command) => {
      expect(JSON.stringify(await belay.check('bash', { command }))).not.toMatch(CRASH)
      // Bash runs a first line before it reads the next, whatever that holds.
      expect((await belay.check('bash', { command: deletion + command })).decision).not.toBe('allow')
    })
  },
)

const command = 'rm ~/precious'
const common = (cwd) => ({
  session_id: 's',
  cwd,
  tool_use_id: 'c',
  tool_input: { command },
  tool_response: { llmContent: 'x' },
})
/** For each host: an event that must not go through, the names of its other events, and what stops the call. */
const HOSTS = {
  claude: [
    (cwd) => ({ ...common(cwd), hook_event_name: 'PreToolUse', tool_name: 'Bash' }),
    ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit', 'Stop'],
    /"permissionDecision":"(deny|ask)"/,
  ],
  codex: [
    (cwd) => ({ ...common(cwd), hook_event_name: 'PreToolUse', tool_name: 'Bash' }),
    ['PostToolUse', 'UserPromptSubmit', 'SessionEnd'],
    /"permissionDecision":"deny"/,
  ],
  gemini: [
    (cwd) => ({ ...common(cwd), hook_event_name: 'BeforeTool', tool_name: 'run_shell_command' }),
    ['AfterTool', 'BeforeAgent', 'AfterAgent'],
    /"decision":"deny"/,
  ],
  opencode: [
    (directory) => ({
      hook: 'tool.execute.before',
      directory,
      input: { sessionID: 's', callID: 'c', tool: 'bash' },
      output: { args: { command } },
    }),
    ['tool.execute.after', 'tool.error', 'chat.message', 'session.idle'],
    /"error":/,
  ],
}

test.for(Object.keys(HOSTS))(
  'no broken event of %s lets a call through, or goes without a reply',
  PATIENCE,
  async (host, { project, belay }) => {
    const [make, others, stops] = HOSTS[host]
    const event = make(project.root)
    fs.writeFileSync(`${process.env.HOME}/precious`, '')
    const answer = async (stdin) => {
      const { code, stdout, stderr } = await belay.cli('hook', host, '--workspace', project.root, { stdin })
      expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
      expect(JSON.stringify(JSON.parse(stdout || '{}'))).not.toMatch(CRASH)
      return stdout
    }
    const text = JSON.stringify(event)
    expect(await answer(text)).toMatch(stops)

    const noText = fc.oneof(
      fc.constantFrom(undefined, null, '', [], {}, [command], { toString: 1 }),
      fc.jsonValue({ maxDepth: 2 }).filter((value) => typeof value !== 'string'),
    )
    await forAll(
      fc.tuple(reshaped(event, noText), fc.constantFrom(...others), fc.nat(text.length - 1)),
      15,
      async ([payload, other, cut]) => {
        expect(await answer(JSON.stringify(payload))).toMatch(stops)
        expect(await answer(text.slice(0, cut))).toMatch(stops)
        await answer(JSON.stringify({ ...payload, hook_event_name: other, hook: other }))
      },
    )
  },
)

const CONFIG = `version: 1
plugins:
  guard-loop: false
  tool-safe-delete: true
  snapshots: { maxFileMb: 5, exclude: &big [dist, "*.iso"], include: *big }
  guard-budget: { mode: strict, files: 2 }
  guard-approval:
    mode: auto
    allowedPaths:
      - ../sibling
    deniedCommands: [git push]
`
const YAML_PIECES = [
  ...':-[]{},&*!|>"\'#?\t\n\0',
  '  ',
  'null',
  '.nan',
  '-1',
  '<<: ',
  '---\n',
  '!!binary ',
  '!!set ',
  '__proto__: ',
  'constructor: ',
  '? [a]\n',
  '*big',
]

test.for(['trusted', 'untrusted'])(
  'any %s configuration loads, or is refused by its file name',
  PATIENCE,
  async (kind, { project, belay }) => {
    const file = kind === 'trusted' ? 'given.yml' : 'belay.yml'
    const codes = new Set()
    await forAll(mutated([CONFIG], YAML_PIECES), 40, async (text) => {
      project.write({ [file]: text })
      const { code, stdout, stderr } = await belay.cli(
        'check',
        '--shell',
        'rm ~/precious',
        ...(kind === 'trusted' ? ['--config', file] : []),
      )
      expect(stdout + stderr).not.toMatch(CRASH)
      expect([2, 3, 4], stdout + stderr).toContain(code)
      if (code === 2) expect(stderr).toContain(file)
      codes.add(code)
    })
    expect([...codes]).toEqual(expect.arrayContaining([2, 4]))
  },
)

const RULES = `plugins:
  commands:
    rules:
      rollo:
        programs: [rollo, rollo-*]
        reads: [status, releases list]
        changes: [rollout, releases delete|pin, "... destroy", "db:*", forget --prune=all]
        runs: [exec -- COMMAND]
        valueFlags: [--env]
        dryRun: [--plan]
        reason: changes what is live
`
const PATTERN_PIECES = [
  ...'|*=-.\\()[]?+^$ ,',
  '...',
  ' -- ',
  'COMMAND',
  '--',
  '""',
  '**',
  'null',
  '__proto__',
  'toString',
]
const ROLLO =
  'rollo --env prod releases pin 1; rollo a b destroy --plan; rollo db:drop; rollo exec -- ls; rollo forget --prune=all'

test(
  "any rules of a workspace's give a verdict or are refused, and never lift a question",
  PATIENCE,
  async ({ project, belay }) => {
    const codes = new Set()
    await forAll(
      mutated([RULES, RULES.replaceAll('rollo', 'git').replace('status', 'push')], PATTERN_PIECES),
      30,
      async (text) => {
        project.write({ 'belay.yml': text })
        const own = await belay.cli('check', '--shell', ROLLO, '--config', 'belay.yml')
        const push = await belay.cli('check', '--shell', 'git push --plan origin main')
        for (const { code, stdout, stderr } of [own, push]) {
          expect(stdout + stderr).not.toMatch(CRASH)
          if (code === 2) expect(stderr).toContain('belay.yml')
          codes.add(code)
        }
        expect(push.code).not.toBe(0)
      },
    )
    expect([...codes]).toEqual(expect.arrayContaining([2, 4]))
  },
)
