// What the plugins for OpenCode and pi share. Neither host has command hooks, so each passes its events to `belay hook`.
import { sha256 } from '@belay/state'
import { HOST_TIMEOUT_SECONDS } from '../time-limits.ts'
import { ABSENT, isPortable, type Target } from './target.ts'

const PREAMBLE = String.raw`
const IS_THERE = COMMAND[0] !== 'belay' || (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, 'belay')))

/** Belay's reply. If there is none, a call is refused, and anything else goes on. */
function send(event, announcesCall) {
  return new Promise((resolve, reject) => {
    const child = execFile(COMMAND[0], COMMAND.slice(1), LIMITS, (error, text) => (error ? reject(error) : resolve(text)))
    child.stdin.on('error', () => {})
    child.stdin.end(JSON.stringify(event))
  })
    .then((text) => JSON.parse(text || '{}'))
    .catch((error) => {
      const way = 'Run "belay doctor", or "belay uninstall ' + HOST + '" to take Belay out.'
      const notice = 'Belay could not be run: ' + error.message + '\n' + way
      return announcesCall ? { error: 'The call did not run. ' + notice } : { notice }
    })
}

/** The user's plugin and the project's may both be loaded. The first to meet an event takes it. */
function isFirst(event) {
  const seen = (globalThis[Symbol.for('belay.events')] ??= new WeakMap())
  if (IS_THERE && !seen.has(event)) seen.set(event, isFirst)
  return seen.get(event) === isFirst
}
`

/** `earlier` has the start of the hash of each released body, which still works. */
export function pluginFile(
  host: string,
  body: string,
  earlier: string[] = [],
): Pick<Target, 'install' | 'uninstall' | 'inspect'> {
  const header = `// Written by \`belay install ${host}\`. \`belay uninstall ${host}\` removes it.`
  const source = (argv: readonly string[]): string => `${header}
import { execFile } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const HOST = '${host}'
const ABSENT = ${JSON.stringify(ABSENT)}
const COMMAND = ${JSON.stringify(argv)}
const LIMITS = { timeout: ${HOST_TIMEOUT_SECONDS * 1000}, killSignal: 'SIGKILL', maxBuffer: 2 ** 28 }
${PREAMBLE}${body}`
  return {
    install(text, argv) {
      if (text?.trim() && !text.startsWith(header)) throw new Error('it is not a plugin that Belay wrote')
      return source(argv)
    },
    uninstall: (text) => (text.startsWith(header) ? undefined : text),
    inspect(saved) {
      if (!saved.startsWith(header)) return undefined
      const text = saved.replaceAll('\r\n', '\n')
      const argv: string[] | undefined = JSON.parse(/^const COMMAND = (\[.*\])/m.exec(text)?.[1] ?? 'null') ?? undefined
      const isKnown =
        argv &&
        (text === source(argv) || earlier.includes(sha256(text.split(/^const LIMITS.*\n/m)[1] ?? '').slice(0, 16)))
      return {
        argv,
        words: argv,
        shared: isPortable(argv ?? []),
        problems: isKnown ? [] : ['it is not the plugin that this Belay writes'],
      }
    },
  }
}
