import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, REPOSITORY, test } from '#test'
import { REAL_HOSTS } from './hosts.ts'
import { play } from './play.ts'

const { claude } = REAL_HOSTS
const dist = (file: string) => JSON.stringify(join(REPOSITORY, 'dist', file))

const APP = `
import { query } from '@anthropic-ai/claude-agent-sdk'
import { createRuntime } from ${dist('index.js')}
import { belayHooks } from ${dist('claude-agent-sdk.js')}

const runtime = await createRuntime()
async function canUseTool(_, input, { decisionReason }) {
  console.log('Asked:', input.command, decisionReason)
  return input.command.endsWith('yes') ? { behavior: 'allow', updatedInput: input } : { behavior: 'deny', message: 'Not that.' }
}
const options = { hooks: belayHooks(runtime), allowedTools: ['Bash', 'Write', 'Grep'], canUseTool }
for await (const _ of query({ prompt: 'go', options: { ...options, permissionMode: 'default', pathToClaudeCodeExecutable: process.argv[2] } }));
console.log('Undo:', (await runtime.undo({ lastTurn: true })).files.map(({ path }) => path).join())
await runtime.dispose()
`

test('in the Claude Agent SDK, guards speak, a question goes to canUseTool and undo works', async ({ project }) => {
  project.commit({ 'a.txt': 'a' })
  project.git('init', '-q', '--bare', '../remote.git')
  project.git('remote', 'add', 'origin', project.path('../remote.git'))
  project.write({ '../app.mjs': APP })
  symlinkSync(join(REPOSITORY, 'node_modules'), project.path('../node_modules'))
  const setUp = (_, url) => {
    const [[program], env] = claude.setUp(project, url)
    return [['node', project.path('../app.mjs'), program], env]
  }
  const { heard, output } = await play({ ...claude, setUp }, project, {
    search: claude.search('nowhere'),
    remove: claude.shell('rm a.txt'),
    write: claude.write('b.txt', 'b'),
    no: claude.shell('git push origin HEAD:no'),
    yes: claude.shell('git push origin HEAD:yes'),
  })
  expect(heard.search).toContain('Search path does not exist')
  expect(output.match(/^Asked: .*Belay: /gm), output).toHaveLength(2)
  expect(project.git('ls-remote', 'origin').match(/refs\S+/g)).toEqual(['refs/heads/yes'])
  expect(output).toContain('Undo: a.txt,b.txt')
  expect(project.git('status', '--porcelain')).toBe('')
})
