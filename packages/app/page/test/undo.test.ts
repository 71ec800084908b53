import { expect, numbered, revert, sees, shareBrowser, step, test } from './fixtures.ts'

shareBrowser()

const OLD = numbered(60)
const EDIT = "sed -i 's/line5 =/five =/; s/line50 =/fifty =/' a.js"

test("a hunk is undone around the person's later edit, the model is told, and it is redone", async ({
  project,
  belay,
  turn,
  open,
}) => {
  project.write({ 'a.js': OLD })
  await turn('Rename two', EDIT)
  const mine = project.read('a.js').replace('line30 =', 'mine =')
  project.write({ 'a.js': mine })
  const page = await open()

  await revert(page, 'Undo the hunk at line 47 of a.js', async (dialog) => {
    await sees(dialog, 'keeps the later edit')
    expect(project.read('a.js')).toBe(mine)
  })
  expect(project.read('a.js')).toBe(mine.replace('fifty =', 'line50 ='))
  await sees(step(page, 1), 'partly undone')
  expect(JSON.stringify((await belay.call('list', {})).notes)).toMatch(/user.*a\.js/i)

  await revert(page, 'Redo the hunk at line 47 of a.js')
  expect(project.read('a.js')).toBe(mine)
  await revert(page, 'Undo the hunk at line 2 of a.js')
  await revert(page, 'Undo this turn')
  expect(project.read('a.js')).toBe(OLD.replace('line30 =', 'mine ='))
})

test('a file, a step and a turn are undone, and each can be redone', async ({ project, turn, open }) => {
  project.write({ 'a.js': OLD, 'old.txt': 'moved\n', 'package.json': '{}\n', 'pnpm-lock.yaml': '' })
  const start = project.tree()
  await turn('First', `${EDIT}; mv old.txt new.txt`, `echo '{ "private": true }' > package.json`)
  await turn('Second', 'echo c > c.txt')
  const end = project.tree()
  const page = await open('?step=1')

  await revert(page, 'Undo new.txt')
  expect(project.tree()).toEqual({ ...end, 'old.txt': start['old.txt'], 'new.txt': undefined })
  await revert(page, 'Redo new.txt')
  expect(project.tree()).toEqual(end)

  await step(page, 2).click()
  await revert(page, 'Undo step 2')
  expect(project.tree()).toEqual({ ...end, 'package.json': start['package.json'] })
  await sees(page.getByRole('status'), 'pnpm install')

  await page.getByRole('link', { name: /^First/ }).click()
  await revert(page, 'Undo this turn')
  expect(project.tree()).toEqual({ ...start, 'c.txt': end['c.txt'] })
  await revert(page, 'Redo this turn')
  expect(project.tree()).toEqual(end)
})

test('all since a step is undone with git, and redone from the report', async ({ project, turn, open }) => {
  project.commit({ 'a.js': OLD })
  const head = project.git('rev-parse', 'HEAD')
  await turn('Keep', 'echo k > keep.txt')
  await turn('Commit', EDIT, 'git commit -qam Rename')
  const committed = project.git('rev-parse', 'HEAD')
  const page = await open('?step=2')

  await page.getByRole('link', { name: 'All since this step' }).click()
  await revert(page, 'Undo all since step 2', async (dialog) => {
    await dialog.getByLabel(/Take back git too.*1 commit added/).check()
    await sees(dialog, /Takes back in git: .*1 commit added/)
  })
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--short').trim()]).toEqual([head, '?? keep.txt'])
  await revert(page, 'Redo…')
  expect([project.git('rev-parse', 'HEAD'), project.git('status', '--short').trim()]).toEqual([
    committed,
    '?? keep.txt',
  ])
})

test('each conflict waits for a choice, and what is overwritten comes back with a redo', async ({
  project,
  turn,
  open,
}) => {
  project.write({ 'a.txt': 'old\n', 'b.txt': 'old\n' })
  await turn('Edit', 'echo agent | tee a.txt b.txt')
  project.write({ 'a.txt': 'mine a\n', 'b.txt': 'mine b\n' })
  const page = await open()

  await revert(page, 'Undo this turn', async (dialog) => {
    await sees(dialog, 'mine a')
    await dialog
      .getByRole('group', { name: /a\.txt/ })
      .getByLabel('Keep it')
      .check()
    expect(await dialog.getByRole('button', { name: 'Undo', exact: true }).isDisabled()).toBe(true)
    await dialog
      .getByRole('group', { name: /b\.txt/ })
      .getByLabel('Overwrite')
      .check()
  })
  expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['mine a\n', 'old\n'])
  await revert(page, 'Redo…')
  expect([project.read('a.txt'), project.read('b.txt')]).toEqual(['mine a\n', 'mine b\n'])
})

test('a save after the preview stops the undo, and shows the new preview', async ({ project, turn, open }) => {
  project.write({ 'a.txt': 'old\n' })
  await turn('Edit', 'echo agent > a.txt')
  project.write({ 'a.txt': 'mine\n' })
  const page = await open()
  await page.getByRole('button', { name: 'Undo this turn' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Overwrite').check()
  project.write({ 'a.txt': 'saved again\n' })
  await dialog.getByRole('button', { name: 'Undo', exact: true }).click()

  await sees(dialog, 'has changed since the preview')
  await sees(dialog, 'saved again')
  expect(await dialog.getByLabel('Overwrite').isChecked()).toBe(false)
  expect(project.read('a.txt')).toBe('saved again\n')
})

test("a change that may not be the agent's is marked, and an undo leaves it", async ({
  project,
  belay,
  turn,
  open,
}) => {
  project.write({ 'a.txt': 'old\n', 'mine.txt': 'old\n' })
  await turn('Edit')
  const call = belay.call('bash', { command: 'echo agent > a.txt; until test -e ../go; do sleep 0.05; done' })
  await expect.poll(() => project.read('a.txt'), { timeout: 20_000 }).toBe('agent\n')
  project.write({ 'mine.txt': 'saved\n', '../go': '' })
  await call
  const page = await open()

  await sees(page.locator('.file', { hasText: 'mine.txt' }), /the agent's/)
  await revert(page, 'Undo this turn')
  expect([project.read('a.txt'), project.read('mine.txt')]).toEqual(['old\n', 'saved\n'])
})

test('overwriting a hunk leaves the rest of the file, and keeping it is no undo', async ({ project, turn, open }) => {
  project.write({ 'a.js': OLD })
  await turn('Rename two', EDIT)
  const rest = project.read('a.js').replace('line30 =', 'mine =')
  project.write({ 'a.js': rest.replace('five =', 'clash =') })
  await revert(await open(), 'Undo the hunk at line 2 of a.js', async (dialog) => {
    await dialog.getByLabel('Keep it').check()
    expect(await dialog.getByRole('button', { name: 'Undo', exact: true }).isDisabled()).toBe(true)
    await dialog.getByLabel('Overwrite these lines').check()
  })
  expect(project.read('a.js')).toBe(rest.replace('five =', 'line5 ='))
})

test('by keyboard, Enter confirms a plain undo, and an option keeps the focus', async ({ project, turn, open }) => {
  project.commit({ 'a.js': OLD })
  await turn('Commit', `${EDIT}; mkdir one two; git commit -qam Rename`)
  const page = await open()
  await sees(page, 'Made the folder two')
  await page.keyboard.press('u')
  await sees(page, 'Removes the folder two')
  await page.getByLabel('Take back git too').press('Space')
  await sees(page, 'Takes back in git')
  await page.getByRole('dialog').getByRole('button', { name: 'Undo', disabled: false }).waitFor()
  await page.keyboard.press('Space')
  expect(await page.getByLabel('Take back git too').isChecked()).toBe(false)
  await page.keyboard.press('Escape')
  await page.keyboard.press('u')
  await page.locator('dialog .primary:focus').press('Enter')
  await sees(page, 'Undid this turn')
  expect([project.read('a.js'), project.exists('two')]).toEqual([OLD, false])
  expect(project.git('log', '-1', '--format=%s').trim()).toBe('Rename')
})

test('a key that comes right after a dialog closes is not lost', async ({ project, turn, open }) => {
  project.write({ 'a.js': OLD })
  await turn('Rename two', EDIT)
  const page = await open()
  await sees(page, 'five =')
  for (const key of ['?', 'u']) {
    await page.keyboard.press(key)
    for (const way of ['Escape', 'button']) {
      // The browser reports a closed dialog only with its next frame, so the key has to come from inside the page.
      const isOpen = await page.getByRole('dialog').evaluate(
        async (dialog, [key, way]) => {
          const reported = new Promise((resolve) => dialog.addEventListener('close', () => setTimeout(resolve)))
          await (way === 'Escape' ? dialog.requestClose() : dialog.querySelector('[type=submit]').click())
          dispatchEvent(new KeyboardEvent('keydown', { key }))
          await reported
          await new Promise(requestAnimationFrame)
          return document.querySelector('dialog[open]') !== null
        },
        [key, way],
      )
      expect(isOpen, `${key} after ${way}`).toBe(true)
    }
    await page.keyboard.press('Escape')
  }
})

test('a closed dialog gives the focus back', async ({ turn, open }) => {
  await turn('Write', 'echo new > a.txt')
  const page = await open()
  const opener = page.getByRole('button', { name: 'Undo this turn' })
  for (const close of [() => page.keyboard.press('Escape'), () => page.getByText('Cancel').click()]) {
    await opener.press('Enter')
    await page.locator('dialog .primary:focus').waitFor()
    await close()
    expect(await opener.evaluate((button) => button === document.activeElement)).toBe(true)
  }
})

test('an undo that is refused after its dialog was closed says so', async ({ project, turn, open }) => {
  await turn('Write', 'echo new > a.txt')
  const page = await open()
  await page.route('**/revert', async (route) => {
    await page.getByRole('dialog').waitFor({ state: 'detached' })
    await route.continue()
  })
  await page.getByRole('button', { name: 'Undo this turn' }).click()
  const confirm = page.locator('dialog .primary:focus')
  await confirm.waitFor()
  project.write({ 'a.txt': 'mine\n' })
  await confirm.press('Enter')
  await page.keyboard.press('Escape')
  await sees(page.getByRole('status'), /Could not undo this turn.*nothing was done/)
  expect(project.read('a.txt')).toBe('mine\n')
})
