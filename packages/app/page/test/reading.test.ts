import { expect, numbered, sees, shareBrowser, step, test } from './fixtures.ts'

shareBrowser()

const gif = (colour: number) =>
  Buffer.from([
    ...Buffer.from('GIF89a'),
    1,
    0,
    1,
    0,
    128,
    0,
    0,
    colour,
    0,
    0,
    0,
    0,
    0,
    44,
    0,
    0,
    0,
    0,
    1,
    0,
    1,
    0,
    0,
    2,
    2,
    68,
    1,
    0,
    59,
  ])

test('an empty workspace says how to begin, and then follows the agent without moving the diff', async ({
  turn,
  belay,
  open,
}) => {
  const page = await open()
  await sees(page, 'belay install claude --auto')
  await turn('Write notes', 'ls', 'pwd', 'echo one > a.txt; exit 3')
  const changes = page.getByRole('region', { name: 'Changes' })
  await sees(changes, 'a.txt')
  await sees(page, '2 calls changed nothing')
  await step(page, 1).getByRole('img', { name: 'Failed' }).waitFor()
  await sees(step(page, 1), '+1')

  await belay.call('write', { file_path: 'b.txt', content: 'two\n' })
  await step(page, 2).waitFor()
  const newer = changes.getByRole('button', { name: 'Show 1 new step' })
  await newer.waitFor()
  expect(await changes.getByText('b.txt').count()).toBe(0)
  await newer.click()
  await sees(changes, 'b.txt')
})

test('new steps leave a scrolled timeline where it is', async ({ belay, turn, open }) => {
  const write = (number: number) => ['write', { file_path: 'a.txt', content: `${number}\n` }]
  await turn('Many', ...Array.from({ length: 20 }, (_, at) => write(at)))
  const page = await open('', { viewport: { width: 1000, height: 400 } })
  await step(page, 3).scrollIntoViewIfNeeded()
  await sees(step(page, 3), '+1')
  const before = await step(page, 3).boundingBox()
  await belay.call(...write(99))
  await step(page, 21).waitFor()
  expect(await step(page, 3).boundingBox()).toEqual(before)
})

test('filters, keys, ranges and the history of a file are in the address', async ({ turn, open }) => {
  await turn('About apples', 'echo 1 > apple.txt', 'echo 2 >> apple.txt')
  await turn('About pears', 'echo 1 > pear.txt')
  const page = await open()
  const title = (name: string) => page.getByRole('heading', { name, exact: true }).waitFor()
  const shown = () => page.locator('[data-step]').evaluateAll((rows) => rows.map((row) => Number(row.dataset.step)))
  await title('Turn')
  for (const number of [3, 2]) {
    await page.keyboard.press('j')
    await title(`Step ${number}`)
  }
  await page.reload()
  await title('apple.txt')
  await page.keyboard.press('h')
  await sees(page, 'Step 1: bash echo 1')
  await page.goBack()
  await title('Step 2')
  await step(page, 3).click({ modifiers: ['Shift'] })
  await title('Steps 2 to 3')

  await page.keyboard.press('/')
  await page.keyboard.type('about pears')
  await expect.poll(shown).toEqual([3])
  await page.getByLabel('Filter by text').clear()
  await page.getByLabel('Filter by path').fill('apple')
  await page.reload()
  await expect.poll(shown).toEqual([2, 1])
  await page.keyboard.press('?')
  await sees(page.getByRole('dialog', { name: 'Keyboard shortcuts' }), 'Next file')
})

test('each kind of file looks right, and context expands', async ({ project, turn, open }) => {
  project.write({
    'a.js': numbered(40),
    'old.txt': 'moved\n',
    'run.sh': 'true\n',
    'dot.gif': gif(0),
    '../new.gif': gif(255),
    'data.bin': Buffer.from([0, 1]),
  })
  await turn(
    'Of all kinds',
    "sed -i 's/line20 =/twenty =/' a.js; mv old.txt new.txt; chmod 755 run.sh; ln -s run.sh go; cp ../new.gif dot.gif",
    'printf x >> data.bin; head -c 9000000 /dev/zero > huge.txt',
  )
  const page = await open('', { viewport: { width: 1400, height: 1800 } })
  for (const text of [
    'old.txt → new.txt',
    'mode 644 → 755',
    'A link to run.sh',
    'A binary file: 2 bytes → 3 bytes',
    'Too large to compare: 8.6 MB',
  ])
    await sees(page, text)
  await expect.poll(() => page.getByAltText('dot.gif, after').evaluate((image) => image.naturalWidth)).toBe(1)
  expect(await page.locator('[data-diff-span]').allTextContents()).toEqual(['line20', 'twenty'])

  expect(await page.getByText('line10').count()).toBe(0)
  await page.locator('[data-expand-button]').first().click()
  await sees(page, 'line10')
})

test('names, contents, commands and prompts stay text, and secrets are masked', async ({ project, turn, open }) => {
  const [markup, secret] = ['<img src=x onerror=alert(1)>', 'q7Zp2Lx9Vw4Rt8Km3Nb6']
  project.write({ '.env': `API_TOKEN=${secret}\n` })
  await turn(
    `${markup} with ${secret}`,
    ['write', { file_path: `${markup}\u202e.html`, content: `<script>alert(1)</script>\nkey = ${secret}\n` }],
    `echo '${markup}' > b.txt`,
  )
  const page = await open()
  await sees(page, `${markup}\\u202e.html`)
  await sees(page, '<script>alert(1)</script>')
  await sees(page, /key = \[masked/)
  expect(await page.locator('img, body script').count()).toBe(0)
  expect(await page.getByText(secret).count()).toBe(0)
})

test('a narrow window shows the timeline or the diff, and the theme is kept', async ({ turn, open }) => {
  await turn('Write', 'echo one > a.txt')
  const page = await open('', { viewport: { width: 420, height: 800 }, colorScheme: 'dark' })
  const ground = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)
  await step(page, 1).click()
  await page.getByRole('heading', { name: 'a.txt' }).waitFor()
  expect(await step(page, 1).isVisible()).toBe(false)
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(420)
  expect(await ground()).toBe('rgb(10, 10, 10)')
  await page.getByLabel('Use the light theme').click()
  await page.reload()
  await page.getByLabel('Back to the timeline').click()
  await step(page, 1).waitFor()
  expect(await ground()).toBe('rgb(255, 255, 255)')
})

test('a lost connection is shown and mended, and only the tabs of the same browser get in', async ({ turn, open }) => {
  await turn('Write', 'echo one > a.txt')
  const page = await open()
  await page.waitForLoadState('networkidle')
  await page.context().setOffline(true)
  await sees(page.getByRole('alert'), 'The connection to Belay is lost')
  await turn('More', 'echo two > b.txt')
  await page.context().setOffline(false)
  await step(page, 2).waitFor()
  expect(await page.getByRole('alert').count()).toBe(0)

  const tab = await page.context().newPage()
  await tab.goto(page.url())
  await step(tab, 2).waitFor()
  const stranger = await page.context().browser().newPage()
  await stranger.goto(page.served.url)
  await sees(stranger, 'An address works only once')
  await stranger.close()

  const token = (await page.waitForRequest('**/api/pulse')).headers().authorization.replace('Bearer ', '')
  const kept = await page.evaluate(() =>
    JSON.stringify([document.cookie, localStorage, sessionStorage, location.href, history.state]),
  )
  expect(kept).not.toContain(token)
})
