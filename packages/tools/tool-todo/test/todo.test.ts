import { expect, test } from '#test'

const todos = [
  { content: 'Find the bug', status: 'completed' },
  { content: 'Fix\nit', status: 'in_progress' },
  { content: 'Run the tests', status: 'pending' },
]

test('gives the list as text and as data, and has no footprint', async ({ belay }) => {
  expect(await belay.call('todo_write', { todos })).toMatchObject({
    text: '1 of 3 done\n[x] Find the bug\n[~] Fix it\n[ ] Run the tests',
    data: { todos },
  })
  expect((await belay.check('todo_write', { todos })).footprint).toEqual([])
})

test('keeps the latest list of each agent in the session', async ({ belay }) => {
  await belay.start({ session: 'plan' })
  await belay.call('todo_write', { todos })
  await belay.call('todo_write', { todos }, { agent: 'child' })
  expect((await belay.call('todo_write', { todos: [] })).text).toBe('The todo list is empty.')
  const { ctx } = await belay.start({ session: 'plan' })
  expect(ctx.session.state('todos', 1, () => []).get()).toEqual([{ agent: 'child', todos }, { todos: [] }])
})

test('names the item that is wrong', async ({ belay }) => {
  const wrong = async (item) => belay.call('todo_write', { todos: [todos[0], item] })
  expect(await wrong({ content: ' ', status: 'pending' })).toMatchObject({ status: 'error' })
  expect((await wrong({ content: ' ', status: 'pending' })).text).toContain('todos[1].content is blank')
  expect((await wrong({ content: 'a', status: 'done' })).text).toContain('status')
})
