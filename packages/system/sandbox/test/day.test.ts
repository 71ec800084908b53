// A day's work through the built command, as the tests' own user and, where that is root, as an ordinary one too.
import { execFileSync, spawn } from 'node:child_process'
import { cpSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, finished, fromBundle, needs, vi } from '#test'
import { browse, freePort, publishGreet, test } from './scene.ts'

const users = process.getuid?.() === 0 ? [0, 65534] : [undefined]

test.for(users)(
  'user %s installs, serves, curls, tests, commits and amends, and only the push asks',
  async (uid, { project, bash: _, server, skip }) => {
    needs(skip, 'curl', 'npm', 'tar')
    publishGreet(project, server, server.url)
    const port = await freePort()
    project.commit({
      '.gitignore': 'node_modules\n',
      'package.json': JSON.stringify({ name: 'app', scripts: { dev: 'node server.js', test: 'node test.mjs' } }),
      'server.js': `require('http').createServer((_, out) => out.end(require('greet').text)).listen(${port}, '127.0.0.1')`,
      'test.mjs': `process.exit(await (await fetch('http://127.0.0.1:${port}')).text() === 'hi' ? 0 : 1)`,
    })
    project.git('init', '-q', '--bare', '../remote.git')
    project.git('remote', 'add', 'origin', '../remote.git')
    let [node, program] = fromBundle()
    if (uid) {
      // The checkout may lie where only root can read.
      const root = project.path('../..')
      cpSync(dirname(program), `${root}/belay`, { recursive: true })
      program = `${root}/belay/belay.cjs`
      execFileSync('chown', ['-R', `${uid}:${uid}`, root])
      execFileSync('chmod', ['a+rx', dirname(root), dirname(dirname(root))])
    }
    const start = (...argv) => spawn(node, [program, ...argv], { cwd: project.root, uid, gid: uid })
    async function run(...argv) {
      const { code, stdout, stderr } = await finished(start(...argv))
      expect(code, `${argv.join(' ')}: ${stdout}${stderr}`).toBe(0)
      return stdout
    }

    await run('exec', '--', 'npm', 'install', 'greet')
    const dev = start('exec', '--', 'npm', 'run', 'dev')
    const ended = finished(dev)
    try {
      expect(await browse(`http://127.0.0.1:${port}`)).toBe('hi')
      expect(await run('exec', '--', 'curl', '-sS', `localhost:${port}`)).toBe('hi')
      await run('exec', '--', 'npm', 'test')
      await run('exec', '--', 'sh', '-c', 'git add -A && git commit -m Greet && git commit --amend -m Greeting')
      await vi.waitUntil(async () => /✓ exec npm run dev/.test(await run('log')), 30_000)
      project.write({ 'NOTES.md': "the person's" })
    } finally {
      dev.kill()
      await ended
    }

    const push = await finished(start('exec', '--', 'git', 'push', '-u', 'origin', 'main'))
    expect(push.code).toBe(3)
    await run('grants', 'allow', /grants allow (\w+)/.exec(push.stderr)[1], '--once')
    await run('exec', '--', 'git', 'push', '-u', 'origin', 'main')
    expect(await run('exec', '--', 'git', 'log', '-1', '--format=%s', '@{upstream}')).toBe('Greeting\n')
    await run('undo')
    expect([project.read('NOTES.md'), project.read('package.json')]).toEqual([
      "the person's",
      expect.not.stringContaining('greet'),
    ])
  },
)
