import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { belayHome, WorkspaceStore } from '@belay/session'
import { describe, expect, type Project, REPOSITORY, test } from '#test'
import { Built } from './built.ts'
import { REAL_HOSTS } from './hosts.ts'
import { play } from './play.ts'

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`
const FILES = {
  'src/cart.js': 'export const total = 1\n',
  'notes.txt': 'first note\n',
  'name.txt': 'alpha\n',
  'build.log': `pushing with ${TOKEN} done\n`,
  '../outside.txt': 'precious\n',
}
const LONG = Array.from({ length: 200 }, (_, index) => `export const value${index} = ${index}\n`).join('')

/** With BELAY_TEST_CAPTURE set, a run's events become the fixtures that `npm test` replays. */
function keep(label: string, events: string, project: Project): void {
  if (!process.env.BELAY_TEST_CAPTURE) return
  const folder = join(REPOSITORY, 'packages/bridges/host-hooks/test/events')
  const scratch = project.path('../..')
  const plain = events.replaceAll(scratch, '/scratch').replaceAll(scratch.replace(/\W/g, '-'), '-scratch')
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, `${label}.jsonl`), plain.replaceAll(TOKEN, 'THE_TOKEN'))
}

describe.for(Object.entries(REAL_HOSTS))('%s', ([label, host]) => {
  test('is guarded, repaired, told and undone', async ({ project }) => {
    project.commit(FILES)
    const belay = new Built(project)
    await belay.run('install', host.name)
    const findings = JSON.parse(await belay.run('doctor', '--json').catch((error) => error.stdout))
    expect.soft(findings.find(({ name }) => name === host.name).text).toContain('the hook works')
    const events = belay.record()
    let wasDeleted = false

    const { heard, all } = await play(host, project, {
      search: host.search('source'),
      outside: host.shell('rm ../outside.txt'),
      inside: host.shell('rm -r src'),
      async undone() {
        wasDeleted = !project.exists('src')
        await belay.run('undo')
        return host.shell('cat name.txt')
      },
      flawed: host.flawed()[0],
      edit: host.edit('name.txt'),
      secret: host.shell('cat build.log'),
      failing: host.shell('echo made > made.txt; exit 3'),
      budget: host.write('long.js', LONG),
    })
    keep(label, events(), project)

    expect.soft(heard.prompt).toContain('Undo does not cover anything outside that folder, nor .git')
    expect.soft(heard.search).toContain(`Search path does not exist: ${project.path('source')}`)
    expect.soft(heard.outside).toMatch(/belay grants allow \w+/)
    expect.soft(project.exists('../outside.txt')).toBe(true)
    expect.soft([wasDeleted, project.read('src/cart.js')]).toEqual([true, FILES['src/cart.js']])
    expect.soft(heard.undone).toContain('The user has undone your changes to: src')
    expect.soft(heard.flawed).toContain(host.flawed()[1])
    expect.soft(heard.flawed).toMatch(/\[(path-rescue|patch-repair)\]/)
    expect.soft(heard.secret).toMatch(/pushing with .* done/)
    expect.soft(all.includes(TOKEN)).toBe(false)
    expect.soft(heard.budget).toContain('[budget]')

    const store = new WorkspaceStore(belayHome(), project.root)
    const [session = '', ...others] = store.sessions()
    const ids = (type: string) => [...store.log(session).entries()].flatMap((one) => (one.type === type ? one.id : []))
    expect(others).toEqual([])
    expect(ids('result').sort()).toEqual(ids('call').sort())
    expect(['name.txt', 'made.txt', 'long.js'].map((file) => project.read(file))).toEqual(['beta\n', 'made\n', LONG])
    await belay.run('undo', '--session', session)
    expect(project.git('status', '--porcelain', '--', '*.txt', '*.js', ':!.opencode')).toBe('')
  })

  test('blocks on a strict overrun, on a broken belay.yml, and when Belay is gone', async ({ project }) => {
    project.commit({ ...FILES, 'belay.yml': 'plugins:\n  guard-budget: { mode: strict }\n' })
    const belay = new Built(project)
    await belay.run('install', host.name)

    const { heard } = await play(host, project, {
      overrun: host.shell('echo 1 > one.js; echo 2 > two.js; echo wrote both'),
      async broken() {
        project.write({ 'belay.yml': 'plugins:\n  guard-lop: false\n' })
        return host.shell('rm notes.txt')
      },
      async gone() {
        rmSync(belay.program)
        return host.shell('rm name.txt')
      },
    })

    expect.soft(heard.overrun).toContain('[budget]')
    expect.soft(heard.broken).toMatch(/belay\.yml.*guard-loop/s)
    expect([project.exists('notes.txt'), project.exists('name.txt')]).toEqual([true, true])
  })
})
