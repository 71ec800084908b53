import { needs } from '#test'
import { Terminal } from '#test/terminal'
import { expect, sees, shareBrowser, test } from './fixtures.ts'

shareBrowser()

async function confirm(project, page) {
  const command = await page.getByText('belay review --confirm').textContent()
  const terminal = new Terminal(project, ...command.split(' ').slice(1))
  await terminal.until('[y/N]')
  terminal.type('y\r')
  await terminal.until('It can approve now.')
}

test('a stored request is allowed once the page is confirmed, and the grant is revoked', async ({
  project,
  belay,
  turn,
  open,
  skip,
}) => {
  needs(skip, 'python3')
  const write = ['write', { file_path: '../outside.txt', content: 'x' }]
  await turn('Write outside', write)
  const page = await open('?view=questions')
  await sees(page, '“Always” would cover')
  expect(await page.title()).toBe('(1) app · Belay')
  await page.getByRole('button', { name: 'Dismiss', disabled: false }).waitFor()
  expect(await page.getByRole('button', { name: 'Always allow' }).isDisabled()).toBe(true)

  await confirm(project, page)
  await page.getByRole('button', { name: 'Always allow' }).click()
  await sees(page.getByRole('region', { name: 'Grants' }), 'outside.txt')
  expect((await belay.check(...write)).decision).toBe('allow')
  await page.getByRole('button', { name: 'Revoke' }).click()
  await sees(page, 'An answer that lasts is listed here')
  expect((await belay.check(...write)).decision).toBe('ask')

  await page.getByRole('link', { name: 'Status' }).click()
  await sees(page, 'Belay confines nothing')
  await sees(page, 'New files')
})

test('a question that waits in another process is answered on the page, and withdrawn there', async ({
  project,
  belay,
  open,
  skip,
}) => {
  needs(skip, 'python3')
  const withdrawn = []
  await belay.start({
    ask: (_, signal) => new Promise(() => signal.addEventListener('abort', () => withdrawn.push(true))),
  })
  const page = await open('?view=questions')
  const write = (name: string) => belay.call('write', { file_path: `../${name}`, content: 'x' })

  await confirm(project, page)
  const allowed = write('yes.txt')
  await sees(page, 'yes.txt')
  await page.getByRole('button', { name: 'Allow once' }).click()
  expect((await allowed).status).toBe('ok')

  const refused = write('no.txt')
  await sees(page, 'no.txt')
  await page.getByRole('button', { name: 'Refuse' }).click()
  expect((await refused).status).toBe('denied')

  expect([project.exists('../no.txt'), project.exists('../yes.txt')]).toEqual([false, true])
  await expect.poll(() => withdrawn).toHaveLength(2)
})
