import { mkdtempSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { addressOf, stateOf } from '@belay/daemon'
import { errorMessage, SetupError } from '@belay/errors'
import { HOSTS, loadProbe } from '@belay/host-hooks'
import type { Diagnosis } from '@belay/session'
import { makeFolder } from '@belay/state'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { describeDaemon } from '../daemon-state.ts'
import { PROTECTIONS, type Surface, surfaces } from '../surfaces.ts'

const MARKS = { ok: ['green', '✓'], warning: ['yellow', '!'], failed: ['red', '✗'] } as const

export const command: Command = {
  usage: ['doctor'],
  async run(cli) {
    const { workspace, home } = cli.store()
    const findings: Diagnosis[] = [{ name: 'workspace', status: 'ok', text: workspace }, checkState(home)]
    let status: number = EXIT.ok
    try {
      findings.push(...(await askPlugins(cli)))
    } catch (error) {
      if (!(error instanceof SetupError)) throw error
      findings.push({ name: 'configuration', status: 'failed', text: error.message })
      status = EXIT.usage
    }
    const address = addressOf(home, workspace)
    findings.push(describeDaemon(address, await stateOf(address)))
    const { diagnose } = await loadProbe()
    for (const host of HOSTS) findings.push(...(await diagnose(host, workspace)))

    const width = Math.max(...findings.map(({ name }) => name.length))
    if (cli.has('json')) cli.out.json(findings)
    else {
      for (const { name, status, text } of findings) {
        cli.out.line(
          [...MARKS[status]],
          ` ${name.padEnd(width)}  `,
          text.replaceAll('\n', `\n${' '.repeat(width + 4)}`),
        )
      }
    }
    return status || (findings.some((finding) => finding.status === 'failed') ? EXIT.failed : EXIT.ok)
  },
}

function checkState(home: string): Diagnosis {
  try {
    makeFolder(home)
    rmdirSync(mkdtempSync(join(home, 'probe-')))
    return { name: 'state', status: 'ok', text: home }
  } catch (error) {
    return {
      name: 'state',
      status: 'failed',
      text: `${errorMessage(error)}. Set BELAY_HOME to a folder that you can write to.`,
    }
  }
}

async function askPlugins(cli: Invocation): Promise<Diagnosis[]> {
  const { ctx } = await cli.open({ warn: () => {} })
  const findings: Diagnosis[] = []
  await ctx
    .parallel('setup/check', (finding) => void findings.push(finding))
    .catch(({ errors }: AggregateError) => {
      for (const error of errors) findings.push({ name: 'plugin', status: 'failed', text: errorMessage(error) })
    })
  for (const surface of await surfaces(cli, ctx)) addGaps(findings, surface)
  return findings.sort((a, b) => a.name.localeCompare(b.name, 'en'))
}

/** A plugin reports on Belay's own calls. Its line must not look like a promise for a surface that it does not protect. */
function addGaps(findings: Diagnosis[], surface: Surface): void {
  for (const name of PROTECTIONS.filter((one) => one !== 'network' && !surface[one].given)) {
    const finding = findings.find((one) => one.name === name)
    const text = `In ${surface.title}: ${surface[name]?.text}.`
    if (!finding) findings.push({ name, status: 'warning', text })
    else {
      if (finding.status === 'ok') finding.status = 'warning'
      // The sandbox's own line has given the reason for Belay itself.
      if (surface.name !== 'belay' || name !== 'sandbox') finding.text += `\n${text}`
    }
  }
}
