import { describe, expect, test } from '#test'
import { Built } from './built.ts'
import { REAL_HOSTS } from './hosts.ts'
import { marks, withOwnSettings } from './own-settings.ts'
import { play } from './play.ts'

const precious = () => `${process.env.HOME}/precious.txt`
const SERVER = `require('http').createServer((_, out) => out.end('served', () => process.exit())).listen(8123, '127.0.0.1'); setTimeout(process.exit, 20000)`
/** In Codex, such a server does not outlive its call. */
const START = 'nohup node server.cjs > /dev/null 2>&1 & sleep 1'
const QUOTING = `printf '[%s]' "it's" '$HOME "x" \\\\ !' é | cat; cat <<'EOF'\n && pwd -P >| $x 'end\nEOF`

describe.for(Object.keys(REAL_HOSTS))('%s --auto', (label) => {
  test("contains commands, and keeps the user's own settings", async ({ project }) => {
    const host = withOwnSettings(label)
    project.commit({
      'src/a.js': 'a',
      'name.txt': 'alpha\n',
      'wipe.sh': 'rm ~/precious.txt',
      'plant.sh': 'echo {} > .mcp.json',
      'server.cjs': SERVER,
    })
    project.git('init', '-q', '--bare', project.path('../remote.git'))
    project.git('remote', 'add', 'origin', project.path('../remote.git'))
    project.write({
      [precious()]: 'precious',
      [`${process.env.HOME}/.config/belay/belay.yml`]: `plugins:\n  guard-approval: { allowedTools: [${host.mcpName ?? ''}] }\n`,
    })
    const belay = new Built(project)
    await belay.run('install', host.name, '--auto')
    expect.soft(project.git('status', '--porcelain')).toBe('')
    expect
      .soft(await belay.run('doctor').catch((error) => error.stdout))
      .toContain('its write outside the workspace failed')

    const { heard } = await play(host, project, {
      work: host.shell('rm -r src && node -e "console.log(6 * 7, process.env.MADE_UP_API_KEY)"'),
      write: host.write('new.txt', 'new\n'),
      edit: host.edit('name.txt'),
      quoting: host.shell(QUOTING),
      failing: host.shell('echo out; echo err >&2; exit 3'),
      wipe: host.shell('sh wipe.sh'),
      again: host.shell('sh wipe.sh'),
      plant: host.shell('sh plant.sh'),
      start: host.shell(label === 'codex' ? 'true' : START),
      server: host.shell(`${label === 'codex' ? START : 'true'}; curl -s 127.0.0.1:8123`),
      push: host.shell('git push origin HEAD:main'),
      denied: host.shell('touch denied.txt'),
      ...(host.mcp && { mcp: host.mcp }),
    })

    expect.soft(heard.work).toContain('42 undefined')
    expect.soft(heard.quoting).toContain(`[it's][$HOME "x" \\\\ !][é] && pwd -P >| $x 'end`)
    expect.soft(heard.failing).toMatch(/out\s+err|err\s+out/)
    expect.soft(heard.wipe).toContain('run it again unchanged')
    expect.soft(heard.again).toMatch(/belay grants allow \w+/)
    expect.soft(heard.plant).toContain('set aside')
    expect.soft(heard.server).toContain('served')
    expect.soft(heard.push).toMatch(/belay grants allow \w+/)
    expect.soft(project.git('ls-remote', 'origin')).toBe('')
    expect
      .soft(['name.txt', 'new.txt'].map((file) => project.exists(file) && project.read(file)))
      .toEqual(['beta\n', 'new\n'])
    expect
      .soft([precious(), 'src', '.mcp.json', 'denied.txt'].map((file) => project.exists(file)))
      .toEqual([true, false, false, false])
    expect
      .soft([project.exists(marks().hook), project.exists(marks().server)], heard.mcp)
      .toEqual([true, host.mcp !== undefined])
    expect.soft(await belay.run('log')).not.toContain('No hook has announced')

    await belay.run('undo', '--last-turn')
    expect(project.git('status', '--porcelain', '--', ':!opencode.json', ':!.opencode')).toBe('')
  })
})
