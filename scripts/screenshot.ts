// `npm run screenshot`: runs the demo, and takes the README's picture of its review page.
import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { launchChromium, serve } from '../test/browser.ts'
import { ROOT } from './root.ts'

const output = execFileSync('npm', ['run', '--silent', 'demo'], { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' })
const [, workspace] = /^Workspace: (.*), a scratch copy/m.exec(output) ?? []
if (!workspace) throw new Error(`The demo has not named its workspace:\n${output}`)
const scratch = dirname(workspace)
Object.assign(process.env, { BELAY_HOME: join(scratch, 'state'), XDG_CONFIG_HOME: join(scratch, 'config') })

const [browser, served] = await Promise.all([
  launchChromium(),
  serve([process.execPath, join(ROOT, 'dist/belay.cjs')], workspace),
])
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 })
  await page.goto(served.url)
  await page.locator('[data-diff-span]').first().waitFor()
  await page.waitForLoadState('networkidle')
  await page.screenshot({ path: join(ROOT, 'docs/review.png') })
} finally {
  await Promise.all([browser.close(), served.stop()])
  rmSync(scratch, { recursive: true })
}
