import { spawn } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { expect, finished, Project, REPOSITORY } from '#test'

export const scratchFolder = () => new Project(join(mkdtempSync(join(tmpdir(), 's')), 'a folder'))

/** A repository whose one commit is the working tree as it is now, with nothing installed. */
export function copyOfCheckout() {
  const copy = scratchFolder()
  const files = new Project(REPOSITORY).git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0')
  for (const file of files.filter((file) => file && existsSync(join(REPOSITORY, file)))) {
    cpSync(join(REPOSITORY, file), copy.path(file))
  }
  copy.commit()
  return copy
}

/** Runs a program as a user would, with none of this checkout's tools in reach but with its downloads. */
export function run(folder: Project, [program = '', ...args]: string[], variables = {}) {
  const [, store = ''] =
    /storeDir"?: "?([^"\n]+)/.exec(readFileSync(join(REPOSITORY, 'node_modules/.modules.yaml'), 'utf8')) ?? []
  const inherited = /^(NODE_PATH|NODE_ENV|TSX_|npm_(?!config_)|npm_config_(local_|global_)?prefix$)/
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name))),
    PATH: (process.env.PATH ?? '')
      .split(delimiter)
      .filter((path) => !path.startsWith(REPOSITORY))
      .join(delimiter),
    NODE_EXTRA_CA_CERTS: process.env.BELAY_TEST_CA_CERTS,
    npm_config_store_dir: dirname(store),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    ...variables,
  }
  const child = spawn(program, args, { cwd: folder.root, env })
  child.stdin.end()
  return finished(child)
}

/** What a program that must succeed printed. */
export async function output(...command: Parameters<typeof run>) {
  const { code, stdout, stderr } = await run(...command)
  expect(code, `${command[1].join(' ')}\n${stdout}${stderr}`).toBe(0)
  return stdout
}
