// The review page in real Chromium: with a long history, and with large diffs.
import assert from 'node:assert/strict'
import type { Browser, Page } from 'playwright-core'
import { launchChromium, serve } from '../../test/browser.ts'
import { interleave, timed } from '../measure.ts'
import type { Result } from '../report.ts'
import { BELAY, openRuntime, repository, sourceText } from '../scratch.ts'

const ROUNDS = { rounds: 9, warmUp: 1 }
const STEPS_A_TURN = 20

/** Each round has a new server and a new tab, so that nothing is cached. */
async function withPage<T>(
  browser: Browser,
  workspace: string,
  use: (page: Page, url: string) => Promise<T>,
): Promise<T> {
  const [{ url, stop }, page] = await Promise.all([
    serve([process.execPath, BELAY], workspace),
    browser.newPage({ viewport: { width: 1400, height: 900 } }),
  ])
  try {
    return await use(page, url)
  } finally {
    await Promise.all([page.close(), stop()])
  }
}

/** Playwright's own waits look less and less often, so this one looks at each frame. */
function untilDrawn(page: Page, text: string): Promise<unknown> {
  return page.evaluate(`(async () => {
    const has = (diff) => diff.shadowRoot.querySelector('pre')?.textContent.includes('${text}')
    for (const start = Date.now(); Date.now() < start + 30000; await new Promise(requestAnimationFrame))
      if ([...document.querySelectorAll('diffs-container')].some(has)) return true
  })()`)
}

async function withSteps(steps: number): Promise<string> {
  const workspace = repository(100)
  const runtime = await openRuntime({ workspace, plugins: { 'guard-budget': false } })
  for (let step = 0; step < steps; step++) {
    if (step % STEPS_A_TURN === 0) runtime.ctx.session.append({ type: 'prompt', text: `Turn ${step / STEPS_A_TURN}` })
    const { status } = await runtime.call('write', {
      file_path: `notes/${step % 50}.txt`,
      content: `changed ${step}\n`,
    })
    assert.equal(status, 'ok')
  }
  await runtime.dispose()
  return workspace
}

async function firstScreen(browser: Browser): Promise<Result> {
  const side = (workspace: string) => () =>
    withPage(browser, workspace, (page, url) =>
      timed(() => page.goto(url, { waitUntil: 'commit' }).then(() => untilDrawn(page, 'changed')), assert.ok),
    )
  const [belay, peer] = await interleave(ROUNDS, side(await withSteps(10_000)), side(await withSteps(100)))
  return {
    kind: 'race',
    work: 'the first screen of the review page, 10,000 steps',
    against: 'with 100',
    belay,
    peer,
    atMost: 1.5,
  }
}

const SCROLL = `(async () => {
  const [view, gaps] = [document.querySelector('.code'), []]
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 120; ) {
    view.scrollBy(0, 100)
    const now = await new Promise(requestAnimationFrame)
    gaps.push(now - last)
    last = now
  }
  return view.scrollTop > 6000 ? gaps.sort((a, b) => a - b) : []
})()`

async function largeDiffs(browser: Browser): Promise<Result[]> {
  const workspace = repository(2000)
  const runtime = await openRuntime({ workspace, plugins: { 'guard-budget': false } })
  const long = sourceText(0, 1e6).split('\n').slice(0, 10_000).join('\n')
  await runtime.call('write', { file_path: 'long.ts', content: long })
  for (const command of [
    "sed -i '1s/marker/small/' packages/p0/m0/file-0.ts",
    "find packages -name '*.ts' -exec sed -i '1s/$/ many/' {} +",
    "sed -i 's,$, // long,' long.ts",
  ])
    await runtime.call('bash', { command })
  runtime.ctx.session.append({ type: 'prompt', text: 'What the page opens with' })
  await runtime.call('write', { file_path: 'start.ts', content: 'const start = 1\n' })
  await runtime.dispose()

  const frames = new Map<number, number[]>()
  const side = (step: number, text: string) => (round: number) =>
    withPage(browser, workspace, async (page, url) => {
      await page.goto(url)
      await untilDrawn(page, 'const start')
      await page.waitForLoadState('networkidle')
      const ms = await timed(
        () => page.dispatchEvent(`[data-step="${step}"]`, 'click').then(() => untilDrawn(page, text)),
        assert.ok,
      )
      if (round === 0 && step > 2) frames.set(step, await page.evaluate(SCROLL))
      return ms
    })
  const results: Result[] = []
  for (const [step, text, work] of [
    [3, 'many', 'a step of 2,000 files'],
    [4, 'marker-0', 'a diff of 20,000 lines'],
  ] as const) {
    const [belay, peer] = await interleave(ROUNDS, side(step, text), side(2, 'small'))
    const [median, slowest] = [60, 119].map((at) => frames.get(step)?.[at]?.toFixed(0))
    assert(median, 'It did not scroll.')
    results.push(
      { kind: 'race', work: `opening ${work}`, against: 'one changed line', belay, peer, atMost: 3 },
      { kind: 'observation', text: `Scrolling ${work} took ${median} ms a frame, and ${slowest} ms at most.` },
    )
  }
  return results
}

export async function review(): Promise<Result[]> {
  const browser = await launchChromium()
  try {
    return [await firstScreen(browser), ...(await largeDiffs(browser))]
  } finally {
    await browser.close()
  }
}
