import { matchesCommand } from '@belay/footprints'
import { actionOf, causeOf } from '@belay/hooks'
import { expect, test } from '#test'
import { footprintIn } from './scene.ts'

const execs = (project, command) => footprintIn(project, command).filter(({ kind }) => kind === 'exec')

test('a simple command has a plain footprint', ({ project }) => {
  expect(footprintIn(project, 'rm ../notes.txt')).toStrictEqual([
    { kind: 'exec', argv: ['rm', '../notes.txt'] },
    { kind: 'delete', path: project.path('../notes.txt') },
  ])
})

test('an effect belongs to its own command, and what surrounds a command belongs to none', ({ project }) => {
  const footprint = footprintIn(
    project,
    'npm i a >> "$LOG"; LD_PRELOAD=x npx rimraf $X; make > /dev/tcp/example.invalid/1',
  )
  const causes = footprint
    .filter(({ kind }) => kind !== 'exec')
    .map((effect) => `${effect.kind} ${causeOf(footprint, effect)?.argv[0] ?? '-'}`)
  expect([...new Set(causes)]).toEqual([
    'network npm',
    'unknown npm',
    'unknown -',
    'unknown npx',
    'unknown rimraf',
    'unknown make',
    'network -',
  ])
})

test('an action is the program with its subcommand', ({ project }) => {
  const actions = {
    '/usr/bin/git -C . push origin': 'git push',
    'npm --prefix x run -s build -- --watch': 'npm run build',
    'npm i x': 'npm install',
    'docker -H x rm y': 'docker rm',
    'python3 -m pytest -x': 'python -m pytest',
    'make -j 4 test A=1': 'make test',
    'aws --region r s3 rm x': 'aws s3 rm',
    './npm install': './npm install',
    'belay grants allow 1': 'belay grants',
    'npx -y belay-agent@1 trust': 'belay trust',
    'node /opt/x/dist/belay.js uninstall claude': 'belay uninstall',
    './node_modules/.bin/belay budget --workspace . mark': 'belay budget mark',
    'npm run belay -- grants': 'belay grants',
    'pnpm belay trust': 'belay trust',
  }
  for (const [command, action] of Object.entries(actions)) {
    expect.soft(actionOf(execs(project, command).at(-1)), command).toBe(action)
  }
})

test('a pattern matches a command however it is spelled', ({ project }) => {
  const rows = [
    ['git push', 'FOO=1 git -C . push', true],
    ['git push', '/usr/bin/git push', true],
    ['git push', "bash -c 'git push'", true],
    ['git push', 'bash -c "git push $REMOTE"', true],
    ['git push', 'echo x | xargs env A=1 git --no-pager push', true],
    ['git push *', 'git push', true],
    ['git push', 'echo git push; git commit -m push; git stash push; git pushy', false],
    ['git push --force', 'git push origin main --force', true],
    ['git push --force', 'git push origin main', false],
    ['npm install', 'npm i x', true],
    ['npm i', 'npm install', true],
    ['npm run build', 'npm run deploy build', false],
    ['rm -rf', 'rm -f -r x', true],
    ['python3 x.py', 'python x.py', true],
    ['./build.sh', './build.sh now', true],
    ['', 'ls', false],
  ]
  for (const [pattern, command, matches] of rows) {
    for (const purpose of ['allow', 'deny']) {
      const found = execs(project, command).some((exec) => matchesCommand(pattern, exec, purpose))
      expect.soft(found, `${purpose} ${pattern}: ${command}`).toBe(matches)
    }
  }
})

test('a doubtful match denies, but does not allow', ({ project }) => {
  for (const [pattern, command] of [
    ['npm install', './npm install'],
    ['kubectl delete', 'kubectl -n prod delete pod x'],
  ]) {
    const [exec] = execs(project, command)
    expect([matchesCommand(pattern, exec, 'deny'), matchesCommand(pattern, exec, 'allow')]).toEqual([true, false])
  }
})

test('the value of a secret variable stays out of the footprint', ({ project }) => {
  expect(execs(project, 'curl -H "Authorization: $API_TOKEN" x')[0].argv[2]).toBe('Authorization: $API_TOKEN')
})

test('a commit is unknown once the repository has a hook, also from a linked worktree', ({ project }) => {
  project.commit({ a: '' })
  project.git('worktree', 'add', '../linked')
  const effects = () => footprintIn(project, 'cd ../linked && git commit -m x').filter(({ kind }) => kind !== 'exec')
  expect(effects()).toEqual([{ kind: 'write', path: project.path('../linked/.git'), git: true }])
  project.write({ '.git/hooks/pre-commit': '' })
  expect(effects()[1]).toMatchObject({ kind: 'unknown', action: 'git commit' })
})
