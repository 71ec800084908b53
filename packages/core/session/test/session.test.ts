import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { WorkspaceStore } from '@belay/session'
import { expect, test } from '#test'

test('any name can be a session, and its files are for their owner only', async ({ project, belay }) => {
  const names = ['plain', '../../escape', 'Plain', 'con:é/*', 'x'.repeat(256)]
  const store = new WorkspaceStore(process.env.BELAY_HOME, project.root)
  for (const session of names) {
    const { ctx } = await belay.start({ session })
    await ctx.session.prompt(session)
    expect(dirname(ctx.session.folder)).toBe(`${store.folder}/sessions`)
    expect([...ctx.session.records()]).toMatchObject([{ type: 'prompt', text: session }])
  }
  expect(store.sessions().sort()).toEqual(names.toSorted())
  expect([store.home, store.log('plain').path].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600])
  expect(project.tree()).toEqual({})
})
