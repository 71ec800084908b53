// The command line and the checker that every generator and gate shares.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { errorMessage } from '@belay/errors'
import { createTwoFilesPatch } from 'diff'
import { ROOT } from '../root.ts'

export type Mode = 'write' | 'check'

/** Throws an error that says what is out of order, and how to mend it. */
export type Gate = (mode: Mode) => void | Promise<void>

/** Fails with all of `problems`, if there are any. */
export function assertNone(problems: readonly string[]): void {
  if (problems.length > 0) throw new Error([...new Set(problems)].join('\n'))
}

/** A gate for a generated page: it writes the page, or checks that writing it would change nothing. */
export function page(path: string, render: () => string[] | Promise<string[]>, command = 'npm run docs'): Gate {
  return async (mode) => {
    const file = join(ROOT, path)
    const notice = `<!-- This page is generated. Do not edit it: run \`${command}\`. -->`
    const wanted = `${[notice, ...(await render())].filter(Boolean).join('\n\n')}\n`
    const found = existsSync(file) ? readFileSync(file, 'utf8') : ''
    if (found === wanted) return
    if (mode === 'check') {
      const diff = createTwoFilesPatch(path, path, found, wanted, 'on disk', 'generated')
      throw new Error(`${diff}\n${path} is out of date. Run \`${command}\` and commit the result.`)
    }
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, wanted)
    console.error(`Wrote ${path}.`)
  }
}

/** Runs the gates if `script` is the program that was started. One that fails does not stop the others. */
export async function main(script: ImportMeta, gates: Gate[], modes: Mode[] = ['write', 'check']): Promise<void> {
  const [, program = '', ...flags] = process.argv
  if (!existsSync(program) || realpathSync(program) !== script.filename) return
  const mode = flags.length <= 1 && modes.find((name) => flags.every((flag) => flag === `--${name}`))
  if (!mode) {
    const known = modes.map((name) => `--${name}`).join(' or ')
    console.error(`Cannot use "${flags.join(' ')}". Give ${known}; the default is --${modes[0]}.`)
    process.exitCode = 2
    return
  }
  for (const gate of gates) {
    try {
      await gate(mode)
    } catch (error) {
      console.error(`${errorMessage(error)}\n`)
      process.exitCode = 1
    }
  }
}
