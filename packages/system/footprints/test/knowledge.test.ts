// These commands are only ever read, never run.
import { actionOf } from '@belay/hooks'
import { expect, test } from '#test'
import { footprintIn, table } from './scene.ts'

const risks = (project, command) =>
  footprintIn(project, command)
    .filter(({ risk }) => risk)
    .map((exec) => actionOf(exec) + (exec.risk.presumed ? '?' : ''))
    .join(', ')

function expectRisks(project, rows) {
  for (const [command, expected] of Object.entries(rows)) expect.soft(risks(project, command), command).toBe(expected)
}

test('a destructive verb counts where a subcommand stands, and nowhere else', ({ project }) => {
  project.write({ 'drop/a': '' })
  expectRisks(project, {
    'acmectl purge': 'acmectl purge?',
    'acmectl --profile prod queues delete-all --yes': 'acmectl queues delete-all?',
    'acmectl --force tenant:wipe': 'acmectl tenant:wipe?',
    './bin/zork db reset': './bin/zork db reset?',
    'node cli.js users destroy 7': 'node cli.js users destroy?',
    'python -m zork.cli drop_tables': 'python -m zork.cli drop_tables?',
    'npx zork deploy': 'zork deploy?',
    'acmectl --delete --topic a': 'acmectl?',
    'acmectl clean eventdata': 'acmectl clean?',
    'acmectl clean': '',
    'acmectl dep add a b': '',
    'nats stream info PURGE_EVENTS; kubectl auth can-i delete pods': '',
    'acmectl --insecure delete cluster a': 'acmectl delete?',
    'testrail test-env destroy': 'testrail test-env destroy?',
    'go run example.invalid/goose/v3/cmd/goose@latest reset': 'goose reset',
    'wipe-db; vgremove2': 'wipe-db?',
    'ts-prune; shx rm -rf dist; ag delete; reset; go run ./cmd/init': '',
    "psql -c 'select purge_old_users()'": 'psql',
    'psql -c \'select "update", date_trunc(a) from t\'': '',
    'kubectl delete ns a --dry-run=client --dry-run=none': 'kubectl delete',
    'git push --dry-run --no-dry-run': 'git push',
    'acmectl list deleted': '',
    'acmectl get delete-me': '',
    'acmectl test delete': '',
    'acmectl -k delete': '',
    'acmectl -m "drop the table"': '',
    'acmectl scan src/drop.ts ./reset': '',
    'acmectl analyse drop': '',
    'acmectl cache clear': '',
    'acmectl deps remove left-pad': '',
    'acmepm remove left-pad': '',
    'acmectl purge --dry-run': '',
    'acmectl purge --help': '',
    './scripts/reset-db.sh; sh init.sh; node batch.js; python -m service run': '',
    'cargo test drop_table': '',
    'npm rm left-pad; cargo clean; go clean -cache; pip uninstall -y six': '',
  })
})

test('what runs something else is seen through', ({ project }) => {
  expectRisks(project, {
    'acmewrap git push': 'git push',
    'acmeenv run --env prod -- prisma db push': 'prisma db push',
    'git-filter-repo --path a': 'git filter-repo',
    'bundle exec rake db:drop': 'rake db:drop',
    'ruby bin/rails db:drop': 'ruby bin/rails db:drop',
    'pnpm dlx prisma@6 migrate reset': 'prisma migrate reset',
    'node node_modules/prisma/build/index.js migrate reset': 'node node_modules/prisma/build/index.js migrate reset',
    'docker compose run --rm web rails db:drop': 'docker compose run web rails db:drop',
    'docker run --rm node rm -rf /tmp/x': '',
    'man git push': '',
  })
})

test('the scripts of package.json are read, with their pre and post scripts', ({ project }) => {
  const scripts = {
    deploy: 'git push --force',
    prebuild: 'npm run -s db',
    build: 'tsc',
    db: 'prisma migrate reset',
    postversion: 'git push',
    prisma: 'prisma',
    loop: 'npm run loop',
    reset: 'rm -rf dist node_modules',
    'db:wipe': 'tsx scripts/wipe.ts',
    'test:delete': 'vitest run delete',
    all: 'run-s test:* deploy',
    postinstall: 'husky && prisma db seed',
    out: 'rm -rf ../out',
  }
  project.write({
    'package.json': `\uFEFF${JSON.stringify({ scripts, workspaces: ['apps/*'] }, null, 2).replaceAll('\n', '\r\n')}`,
    'apps/api/package.json': JSON.stringify({ name: '@x/api', scripts: { build: 'tsc', up: 'npm publish' } }),
    'src/x.ts': '',
  })
  expectRisks(project, {
    'npm run deploy': 'git push',
    'cd src && yarn deploy': 'git push',
    'pnpm build': 'prisma migrate reset',
    'npm version patch': 'git push',
    'npm run prisma -- db push': 'prisma db push',
    'npm run prisma generate': '',
    'npm run loop; npm run reset; npm run test:delete': '',
    'npm run db:wipe': 'npm run db:wipe?',
    'npm run all': 'git push',
    'npm run up -w apps/api': 'npm publish',
    'pnpm --filter api run up': 'npm publish',
    'pnpm -r run up': 'npm publish',
    'yarn workspace @x/api run up': 'npm publish',
    'npm --prefix apps/api run build': '',
    'node --run deploy': 'git push',
    'yarn workspaces foreach -A run up': 'npm publish',
    'lerna run up': 'npm publish',
    'npm ci': 'prisma db seed',
    'npm ci --ignore-scripts; npm install x': '',
  })
  // A grant for the script covers the unknown effects of what it runs.
  expect(footprintIn(project, 'npm run test:delete').filter(({ kind }) => kind === 'unknown')).toHaveLength(1)
  expect(footprintIn(project, 'npm run out')).toContainEqual({ kind: 'delete', path: project.path('../out') })
})

test('a plain recipe of make or just is read', ({ project }) => {
  project.write({
    Makefile: [
      'REMOTE ?= origin',
      'GIT := git',
      '.PHONY: all ship',
      'all: build',
      'build:',
      '\tcc -o app $(wildcard *.c)',
      'clean:',
      '\t-rm -f $(OBJECTS) app',
      'ship: build push-tags ## Release',
      'push-tags:',
      '\t@$(GIT) push \\',
      '\t  $(REMOTE) --tags',
      'ifeq ($(ENV),prod)',
      '  CMD = terraform destroy',
      'else',
      '  CMD = echo',
      'endif',
      'env-%:',
      '\t@echo $(dir $(F)) && $(CMD) $(ENV)',
      'py:',
      '\t$(VENV)/bin/python manage.py flush; rm -r $(HOME)/data',
      'again:',
      '\t$(MAKE) ship again',
    ].join('\r\n'),
    justfile: 'db := "app"\n\ntest:\n  cargo test\n\n@do verb: test\n  prisma migrate {{verb}}\n',
  })
  expectRisks(project, {
    'make; make -j4 clean build; make -n ship; just': '',
    'make ship': 'git push',
    'make again': 'git push',
    'make env-a': 'terraform destroy',
    'make py': '${__recipe}/bin/python manage.py flush',
    'just do reset': 'prisma migrate reset',
    'just do status': '',
    'make -C src db-drop': 'make db-drop?',
  })
  expect(footprintIn(project, 'make py')).toContainEqual({ kind: 'delete', path: `${process.env.HOME}/data` })
  expect(footprintIn(project, 'make clean').filter(({ destructive }) => destructive)).toEqual([])
})

test('a request reads or changes by its method, and a query is a read', ({ project }) => {
  expectRisks(project, {
    'curl -X DELETE http://localhost:9200/_all': 'curl',
    'http DELETE :9200/logs': 'http',
    'curl -XPOST localhost:9200/logs/_delete_by_query': 'curl',
    "curl localhost:8123 -d 'DROP TABLE t'": 'curl',
    'curl -X POST localhost:3000/api/users -d a=1': '',
    "curl https://example.invalid/logs/_search -d '{}'": '',
    "gh api graphql -f query='query { viewer { login } }'": '',
    "gh api graphql -f query='mutation { deleteIssue }'": 'gh api POST graphql',
    'gh api -X GET search/issues -f q=x': '',
    'gh api repos/o/r -X DELETE': 'gh api DELETE repos/o/r',
    'ssh -V; git push --dry-run; rsync -n a example.invalid:': '',
  })
})

table('the spellings of BSD, and words that only name a source', [
  ["sed -I '' s/a/b/ a.txt", 'read a.txt, write a.txt'],
  ['sed -i .bak s/a/b/ a.txt', 'read a.txt, write a.txt, write a.txt.bak'],
  ['cp -c a.txt n', 'read a.txt, write n'],
  ['cp $(npm root -g)/x/a.json src/a.json', 'unknown, write src/a.json'],
  ['cp a.txt $(npm root -g)/x', 'unknown, destructive, read a.txt'],
])
