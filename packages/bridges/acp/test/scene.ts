import { join } from 'node:path'
import { PassThrough } from 'node:stream'
import { main } from '@belay/cli'
import type { Belay, Project } from '#test'

export const [ALLOW, REJECT] = ['my-allow_once', 'my-reject_once']

/** The agent of `worker.js`, with its script and log kept outside the workspace. */
export function scripted(project: Project, turns: object[][], hello: object = {}) {
  const file = project.path('../script.json')
  project.write({ [file]: JSON.stringify({ turns, hello }), [`${file}.log`]: '' })
  return {
    command: [process.execPath, join(import.meta.dirname, 'worker.js'), file],
    heard: (key: string) =>
      project
        .read(`${file}.log`)
        .split('\n')
        .flatMap((line) => (line ? (JSON.parse(line)[key] ?? []) : [])),
  }
}

let calls = 0

/** A request that carries its whole call. */
export const asks = (kind: string, rawInput: object, more: object = {}) => ({
  ask: { toolCallId: `call-${++calls}`, name: `my_${kind}`, kind, rawInput },
  ...more,
})

export function settings(project: Project, plugins: object, name = 'supervisor'): string[] {
  project.write({ [`../${name}.yml`]: JSON.stringify({ plugins }) })
  return ['--config', project.path(`../${name}.yml`)]
}

/** The source and rule of each decision in a session's log. */
export async function decisions(belay: Belay, session = 'task'): Promise<string[]> {
  const { stdout } = await belay.cli('log', '--json', '--session', session)
  const records = stdout.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))
  return records.filter(({ type }) => type === 'approval').map((one) => `${one.decision} ${one.source} ${one.rule}`)
}

/** Runs the command line with a person, who answers each question with the next of `keys`, or not at all. */
export async function attended(
  project: Project,
  argv: string[],
  keys: string[],
  signal = new AbortController().signal,
) {
  const stdin = Object.assign(new PassThrough(), { isTTY: true })
  const stderr = Object.assign(new PassThrough(), { isTTY: true, columns: 200 })
  const stdout = new PassThrough().resume()
  let [screen, answered] = ['', 0]
  stderr.on('data', (chunk) => {
    screen += chunk
    const questions = screen.split('needs your approval.').slice(1)
    if (!questions[answered]?.includes('Allow it?')) return
    const key = keys[answered++]
    if (key) setTimeout(() => stdin.write(key, () => setTimeout(() => stdin.write('\r'), 50)), 50)
  })
  const code = await main(argv, { stdin, stdout, stderr, cwd: project.root, signal })
  return { code, screen, questions: answered }
}
