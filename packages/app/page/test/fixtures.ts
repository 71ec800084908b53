import { attempt } from '@belay/errors'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { test as base, fromBundle, needs } from '#test'
import { launchChromium, serve } from '#test/browser'

export { expect } from '#test'

let browser: Awaited<ReturnType<typeof launchChromium>> | undefined

/** Each test file that uses `open` calls this. A browser started inside a test would keep its profile in that test's folder. */
export function shareBrowser() {
  beforeAll(async () => {
    // Without Chromium, each test says so.
    browser = await attempt(launchChromium)
  })
  afterAll(() => browser?.close())
}

/** `open(query)` starts `belay review` and gives its page. Any error in the page, or request to another origin, fails the test. */
export const test = base.extend({
  open: async ({ project, skip }, use) => {
    needs(skip, 'chromium')
    const [stops, problems] = [[], []]
    onTestFinished(() => expect(problems).toEqual([]))
    await use(async (query = '', options = {}) => {
      const served = await serve(fromBundle(), project.root)
      const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options })
      stops.push(() => context.close(), served.stop)
      context.setDefaultTimeout(20_000)
      const { origin } = new URL(served.url)
      context.on('request', (request) => request.url().startsWith(origin) || problems.push(request.url()))
      context.on('weberror', (error) => problems.push(error.error().stack))
      context.on(
        'console',
        (line) => line.type() === 'error' && !line.text().startsWith('Failed to load') && problems.push(line.text()),
      )
      const page = await context.newPage()
      await page.goto(served.url.replace('#', `${query}#`))
      return Object.assign(page, { served })
    })
    for (const stop of stops) await stop()
  },
  /** A turn of the agent: its prompt, and calls. A string is a shell command. */
  turn: ({ belay }, use) =>
    use(async (prompt, ...calls) => {
      const { ctx } = await belay.runtime()
      ctx.session.append({ type: 'prompt', text: prompt })
      for (const call of calls)
        await (typeof call === 'string' ? belay.call('bash', { command: call }) : belay.call(...call))
    }),
})

export const numbered = (count: number) =>
  Array.from({ length: count }, (_, at) => `const line${at + 1} = ${at + 1}\n`).join('')

/** Clicks a button that starts an undo or a redo, does `choose` in the preview, and confirms. */
export async function revert(page, button: string | RegExp, choose = async (_dialog) => {}) {
  await page.getByRole('button', { name: button, exact: true }).click()
  const dialog = page.getByRole('dialog')
  await choose(dialog)
  await dialog.getByRole('button', { name: /^(Undo|Redo)$/ }).click()
  await dialog.waitFor({ state: 'detached' })
}

export const step = (page, number: number) => page.locator(`[data-step="${number}"]`)

export const sees = (within, text: string | RegExp) => within.getByText(text).first().waitFor()
