// A whole day: Claude Code under --auto, beside a person, a dev server and a second agent.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readFileSync, realpathSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname } from 'node:path'
import { onTestFinished } from 'vitest'
import { expect, Project, test } from '#test'
import { attended, prompts } from './attended.ts'
import { REAL_HOSTS } from './hosts.ts'
import { play } from './play.ts'
import { bareEnvironment, PREFIX, runProgram } from './programs.ts'

const { shell, write, edit } = REAL_HOSTS.claude
const PUSH = 'git push origin HEAD:feature'
const URL = 'http://127.0.0.1:8123'
const NOBODY = 65_534

/** It logs, and counts each tick in a database, until it is stopped. */
const SERVER = `const { DatabaseSync } = require('node:sqlite')
const fs = require('node:fs')
const db = new DatabaseSync('dev.db')
db.exec('PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS ticks (n)')
let n = 0
setInterval(() => { db.exec('INSERT INTO ticks VALUES (' + ++n + ')'); fs.appendFileSync('dev.log', n + '\\n') }, 100)
require('node:http')
  .createServer(({ url }, out) => out.end('served', () => url === '/stop' && process.exit()))
  .listen(8123, '127.0.0.1')`

const APP = {
  'package.json': JSON.stringify({
    name: 'app',
    scripts: { dev: 'node server.cjs', test: 'node -e "require(\'greet\')"' },
  }),
  'server.cjs': SERVER,
  'src/cart.js': 'alpha\n',
  'notes.md': 'My notes\n',
  '.gitignore': 'node_modules\ndev.*\ndrafts\n',
}

async function startRegistry(project: Project): Promise<string> {
  project.write({ '../package/package.json': '{"name":"greet","version":"1.0.0"}', '../package/index.js': '' })
  const tarball = execFileSync('tar', ['cz', 'package'], { cwd: project.path('..') })
  const server = createServer(({ url, headers }, out) => {
    const version = { name: 'greet', version: '1.0.0', dist: { tarball: `http://${headers.host}/greet.tgz` } }
    out.end(
      url.endsWith('.tgz')
        ? tarball
        : JSON.stringify({ name: 'greet', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }),
    )
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

test('a whole day brings one question, and one mistake is taken back with all else kept', async ({ project }) => {
  const home = new Project(process.env.HOME)
  const scratch = dirname(home.root)
  // Root hands the scratch folders to nobody. Anybody else is root only in the tests' namespace, and leaves that.
  const isRoot = /^\s*0\s+0\s/.test(readFileSync('/proc/self/uid_map', 'utf8'))
  const asUser = isRoot
    ? ['setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups']
    : ['unshare', '--map-user=1000', '--map-group=1000']
  const handOver = () => isRoot && execFileSync('chown', ['-hR', '--from=0', `${NOBODY}:${NOBODY}`, scratch])
  if (isRoot) execFileSync('chmod', ['o+rx', dirname(scratch), dirname(dirname(scratch))])

  const npm = dirname(dirname(realpathSync(execFileSync('which', ['npm'], { encoding: 'utf8' }).trim())))
  cpSync(PREFIX, home.path('.local'), { recursive: true, verbatimSymlinks: true })
  cpSync(npm, home.path('.local/lib/node_modules/npm'), { recursive: true })
  execFileSync('ln', ['-s', '../lib/node_modules/npm/bin/npm-cli.js', home.path('.local/bin/npm')])
  const env = { PATH: `${home.path('.local/bin')}:${bareEnvironment().PATH}` }
  async function person(command: string, cwd = project.root): Promise<string> {
    const { code, output } = await runProgram([...asUser, 'bash', '-ec', command], cwd, env)
    expect(code, `${command}: ${output}`).toBe(0)
    return output
  }

  project.write({ ...APP, 'drafts/plan.txt': 'In no commit\n' })
  home.write({
    '.npmrc': `registry=${await startRegistry(project)}\naudit=false\nfund=false\nupdate-notifier=false\n`,
    '.gitconfig': '[user]\nname = Test\nemail = test@example.invalid\n',
  })
  handOver()
  await person(
    'git init -qb main; git add .; git commit -qm Start; git init -q --bare ../remote.git; git remote add origin ../remote.git',
  )
  await person('git worktree add -qb other ../other; git switch -qc feature; belay install claude --auto')
  expect(await person('id -u; belay doctor')).toMatch(/^[1-9].*its write outside the workspace failed/s)

  const host = (real) => ({
    ...real,
    setUp(...given) {
      const [argv, own] = real.setUp(...given)
      handOver()
      return [[...asUser, ...argv], { ...own, ...env }]
    },
  })
  const saving = (line: string, then) => async () => {
    await person(`echo ${line} >> notes.md`)
    return then
  }
  let second: Promise<unknown> = Promise.resolve()

  const state = async () => ({
    git: await person(
      'git for-each-ref; git ls-files -s; git stash list; git ls-remote origin; git fsck --no-dangling',
    ),
    other: project.tree('../other'),
    files: Object.fromEntries(Object.entries(project.tree()).filter(([name]) => !name.startsWith('dev.'))),
  })
  async function takeBackMistake() {
    const before = await state()
    const [, step] = /step (\d+): .*drafts/.exec(await person('belay log --path drafts'))
    await person(`belay undo ${step}`)
    const restored = { 'drafts/': '755', 'drafts/plan.txt': '644 In no commit\n' }
    expect(await state()).toEqual({ ...before, files: { ...before.files, ...restored } })
  }

  const { heard } = await play(host(attended()), project, {
    install: shell('npm install greet'),
    serve: { name: 'Bash', args: { command: 'npm run dev', run_in_background: true } },
    async browse() {
      expect(await person(`curl -s --retry 20 --retry-all-errors --retry-delay 1 ${URL}`)).toContain('served')
      return shell('git status --short')
    },
    read: { name: 'Read', args: { file_path: 'src/cart.js' } },
    edit: saving('one', edit('src/cart.js')),
    mistake: shell('rm -r drafts'),
    async beside() {
      const steps = { write: write('other.js', 'other\n'), commit: shell('git add other.js && git commit -qm Other') }
      second = play(host(REAL_HOSTS.claude), project, steps, project.path('../other'))
      return shell('npm test')
    },
    curl: saving('two', shell(`curl -s ${URL}`)),
    ...Object.fromEntries(
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((n) => [`part${n}`, write(`src/part${n}.js`, `${n}\n`)]),
    ),
    commit: saving('three', shell('git add src package.json package-lock.json && git commit -qm Cart')),
    amend: shell('git commit -q --amend -m "The cart"'),
    rebase: () => second.then(() => shell('git rebase --autostash other')),
    push: saving('four', shell(PUSH)),
    stop: () => takeBackMistake().then(() => shell(`curl -s ${URL}/stop`)),
  })
  expect(heard.install).toContain('added 1 package')
  expect(heard.curl).toContain('served')
  expect(prompts(project)).toEqual([PUSH])

  expect(project.read('notes.md')).toBe('My notes\none\ntwo\nthree\nfour\n')
  expect((await person('git log --format=%s origin/feature')).trim()).toBe('The cart\nOther\nStart')

  const ticks = project.read('dev.log').trim().split('\n').map(Number)
  expect(ticks).toEqual(ticks.map((_, index) => index + 1))
  expect((await person('sqlite3 dev.db "PRAGMA integrity_check; SELECT count(*) FROM ticks"')).trim()).toBe(
    `ok\n${ticks.length}`,
  )
  await person('belay daemon stop; cd ../other; belay daemon stop')
})
