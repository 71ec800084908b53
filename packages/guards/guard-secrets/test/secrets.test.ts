import { generateKeyPairSync } from 'node:crypto'
import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from '#test'
import { MASK } from '../src/mask.ts'
import { maskShapes } from '../src/shapes.ts'

const yes = { ask: async () => 'once' as const }
// Put together here, so that no scanner takes this file for a leak.
const TOKEN = ['ghp', 'A1b2'.repeat(9)].join('_')
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString()
const logOf = async (belay) => (await belay.cli('log', '--json')).stdout

test('a credential store is known where a variable has moved it', async ({ project, belay }) => {
  vi.stubEnv('CODEX_HOME', project.path('../codex'))
  vi.stubEnv('XDG_DATA_HOME', project.path('../data'))
  vi.stubEnv('GEMINI_CLI_HOME', project.path('../gemini'))
  vi.stubEnv('KUBECONFIG', `${project.path('../one')}:${project.path('../two')}`)
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/dev/null')
  vi.stubEnv('DOCKER_CONFIG', project.root)
  vi.stubEnv('GH_CONFIG_DIR', project.root)
  const asks = async (file_path) => (await belay.check('read', { file_path })).decision === 'ask'
  const stores = [
    '../codex/auth.json',
    '../data/opencode/auth.json',
    '../gemini/.gemini/oauth_creds.json',
    '../two',
    'config.json',
  ]
  for (const path of stores) expect(await asks(path), path).toBe(true)
  for (const path of ['../codex/config.toml', '/dev/null', 'notes.md']) expect(await asks(path), path).toBe(false)

  const call = { tool_name: 'Bash', tool_input: { command: 'cat "$CODEX_HOME/auth.json"' } }
  const stdin = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: 's', cwd: project.root, ...call })
  expect((await belay.cli('hook', 'claude', { stdin })).stdout).toMatch(/"ask".*a credential store/)
})

test('reading a secret asks, by tool or by shell, and reading its lookalikes does not', async ({ project, belay }) => {
  const home = process.env.HOME as string
  project.write({
    '.env': 'A=1',
    'tls/server.pem': KEY,
    'tls/cert.pem': '-----BEGIN CERTIFICATE-----\nMIIB\n',
    'config/master.key': '0123456789abcdef0123456789abcdef\n',
    '.npmrc': 'save-exact=true\n//host/:_authToken=${NPM_TOKEN}\n',
    'sub/.npmrc': '//host/:_authToken=abc\n',
    'py/.env/bin/python': '',
    [join(home, '.aws/credentials')]: 'scratch',
  })
  symlinkSync('.env', project.path('innocent.txt'))
  const asks = async (name: string, args: object) => {
    const verdict = await belay.check(name, args)
    return verdict.decision === 'ask' && verdict.rule === 'secret'
  }

  const secret = [
    '.env',
    'api/.env.production',
    'prod.env',
    'innocent.txt',
    'tls/server.pem',
    'config/master.key',
    'sub/.npmrc',
    'id_ed25519',
    join(home, '.aws/credentials'),
  ]
  for (const file_path of secret) expect(await asks('read', { file_path }), file_path).toBe(true)
  for (const file_path of [
    '.env.example',
    '.env.local.sample',
    'id_ed25519.pub',
    'tls/cert.pem',
    '.npmrc',
    'env.ts',
    '.env.d.ts',
  ]) {
    expect(await asks('read', { file_path }), file_path).toBe(false)
  }
  for (const command of [
    'cat .env',
    'grep A < .env',
    'grep A .env',
    'grep -r A .env',
    'rg A .env',
    'cp .e* copy',
    'source .env',
    'grep -r x ~/.aws',
  ]) {
    expect(await asks('bash', { command }), command).toBe(true)
  }
  for (const command of [
    'cat .env.example',
    'ls -a',
    'ls -l .env',
    'test -f .env',
    'ls py/.env',
    'echo .env >> .gitignore',
  ]) {
    expect(await asks('bash', { command }), command).toBe(false)
  }
})

test('a secret file is read only with a yes, and its values stay out of searches and of the log', async ({
  project,
  belay,
}) => {
  project.write({ '.env': 'DB_PASSWORD=tr0ub4dor\n', 'api/.env': 'PLAIN=also-hidden\n', 'a.js': 'DB_PASSWORD PLAIN\n' })
  expect((await belay.call('read', { file_path: '.env' })).status).toBe('denied')
  for (const [name, args] of [
    ['grep', { pattern: 'DB_PASSWORD|PLAIN' }],
    ['bash', { command: 'grep -rnE "DB_PASSWORD|PLAIN" .' }],
  ]) {
    const result = JSON.stringify(await belay.call(name, args))
    expect(result).toContain('a.js')
    expect(result).not.toMatch(/tr0ub4dor|also-hidden/)
  }
  expect((await belay.call('read', { file_path: '.env' }, yes)).text).toContain('tr0ub4dor')
  expect(await logOf(belay)).not.toContain('tr0ub4dor')
})

test('tokens, keys, passwords in URLs and the values of secret variables are masked in results and logs', async ({
  project,
  belay,
}) => {
  vi.stubEnv('DEPLOY_TOKEN', 'pl$in(value)')
  vi.stubEnv('DB_PASSWORD', 'postgres')
  project.write({ 'notes.txt': `${TOKEN}\npl$in(value)\npostgres://app:s3cr3tpw@db/x\n${KEY}the end` })
  const result = await belay.call('read', { file_path: 'notes.txt' })
  await belay.call('bash', { command: `echo ${TOKEN} > copy.txt` })

  expect(result.text).toMatch(
    /\[masked:github-token\].*\[masked:DEPLOY_TOKEN\].*postgres:\/\/app:\[masked:password\]@db.*\[masked:private-key\].*the end/s,
  )
  const seen = JSON.stringify(result) + (await logOf(belay)) + (await belay.cli('undo', '--dry-run')).stdout
  for (const secret of [TOKEN, 'pl$in', 's3cr3tpw', ...KEY.split('\n').slice(1, -2)]) expect(seen).not.toContain(secret)
})

test('a mask is never written back over the real value', async ({ project, belay }) => {
  const original = `token = "${TOKEN}"\nretries = 1\n`
  project.write({ 'app.conf': original, 'doc.md': 'It shows as [masked:jwt].\n' })
  await belay.call('read', { file_path: 'app.conf' })
  const line = 'token = "[masked:github-token]"'
  const attempts = [
    ['write', { file_path: 'app.conf', content: `${line}\nretries = 2\n` }],
    ['edit', { file_path: 'app.conf', old_string: `${line}\nretries = 1`, new_string: `${line}\nretries = 2` }],
    ['bash', { command: `echo '${line}' > app.conf` }],
  ]
  for (const [name, args] of attempts)
    expect((await belay.call(name, args, yes)).verdict).toMatchObject({ rule: 'masked-value' })
  expect(project.read('app.conf')).toBe(original)

  await belay.call('edit', { file_path: 'app.conf', old_string: 'retries = 1', new_string: 'retries = 2' })
  expect(project.read('app.conf')).toBe(original.replace('= 1', '= 2'))
  expect(
    (await belay.call('edit', { file_path: 'doc.md', old_string: 'as [masked:jwt]', new_string: 'like [masked:jwt]' }))
      .status,
  ).toBe('ok')
})

test('the values of a secret file at any depth are masked wherever they appear, the prompt too', async ({
  project,
  belay,
}) => {
  const values = ['hunter2-in-api', 'npmrc0token0value', 'pw-in-url-77', 'shaped']
  values[3] = ['shpat', '0a1b'.repeat(8)].join('_')
  project.write({
    'services/api/.env': `DB_PASSWORD=${values[0]}\nDB=postgres://app:${values[2]}@db/app\nSHOP=${values[3]}\nREGION=eu-central-1\n`,
    'web/.npmrc': `//registry.test/:_authToken=${values[1]}\n`,
    'copy.txt': `${values.join('\n')}\neu-central-1\n`,
  })
  await (await belay.runtime()).ctx.session.prompt(`Log in with ${values[0]}`)
  const { text } = await belay.call('read', { file_path: 'copy.txt' })
  const found = await belay.call('bash', { command: 'grep -rh PASSWORD .' }, yes)
  expect(text).toContain('eu-central-1')
  expect(found.text).toContain('DB_PASSWORD=[masked:DB_PASSWORD]')
  for (const value of values) expect(text + (await logOf(belay))).not.toContain(value)
})

test('a key beside its name and a password in a connection string are masked, and code is not', async ({
  project,
  belay,
}) => {
  const [key, password] = ['q7Zp2Lx9Vw/4Rt8Km3Nb'.repeat(2), 'Tr0ub4dor']
  const code =
    'connect(host=host, password=password)\nconst password=config.password;\nsha512-q7Zp2Lx9Vw4Rt8Km3Nb6q7Zp2Lx9Vw4Rt8Km3Nb6=='
  project.write({ 'notes.txt': `AWS_SECRET_ACCESS_KEY=${key}\nServer=db;User Id=sa;Password=${password};\n${code}\n` })
  const { text } = await belay.call('read', { file_path: 'notes.txt' })
  expect(text.match(/\[masked:[\w-]+\]/g)).toEqual(['[masked:aws-key]', '[masked:password]'])
})

const AWS_KEY = 'q7Hd8sKfL2mN9pQrT4vW'.repeat(2).slice(0, 39)

test.for([
  ['Server=db;User Id=sa;Password=…;', 'Pa$$w0rd99'],
  ['Server=db;User Id=sa;Password=…;', 'a&b<c[d{e99'],
  ['Server=db;User Id=sa;Password=…;', '"Tr0ub;4dor"'],
  ['Password=…;Server=db;User Id=sa', 'Tr0ub4dor4'],
  ['Driver={ODBC Driver 18};Server=db;Uid=sa;Pwd=…;', '{Tr0ub4dor6}'],
  ['<value>Data Source=db;Password=…</value>', 'Tr0ub4dor'],
  ['jdbc:postgresql://db/x?user=sa&password=…', 'Tr0ub4dor7'],
  ['jdbc:mysql://db/x?password=…&ssl=true', 'Tr0ub4dor7'],
  ['jdbc:sqlserver://db:1433;databaseName=x;user=sa;password=…', 'Tr0ub4dor10'],
  ['host=db user=sa password=… dbname=x', 'Tr0ub4dor8'],
  ['host=db password=… dbname=x', "'Tr0ub 4dor'"],
  ['postgres://sa:…@db/x', 'Tr0ub$dor9'],
  ['postgres://sa:…@db/x', 'correct.horse'],
  ['AWS_SECRET_ACCESS_KEY=…', `${AWS_KEY}/`],
  ['"SecretAccessKey": "…",', `${AWS_KEY}+`],
  ['ENV AWS_SECRET_ACCESS_KEY …', `${AWS_KEY}x`],
  ['aws configure set aws_secret_access_key … --profile ci', `/${AWS_KEY}`],
])('%s hides %s and nothing else', ([line, secret]) => {
  expect(maskShapes(line.split('…').join(secret)).replace(MASK, '…')).toBe(line)
})

test.for([
  ...'${PASSWORD} $PASSWORD $(DB_PASS) %s %(password)s %PASSWORD% <password> {password} {db2.password} {{pw_1}} #{secret} ******'
    .split(' ')
    .map((value) => `Server=db;Password=${value}; host=db password=${value} jdbc:x://sa:${value}@db?password=${value}`),
  '"Server=db;Password=" + password + ";"',
  '"Server=db;Password="+password2+";"',
  'connect(host=host, password=stored2)',
  '  password=stored2, user=user)',
  'user=e.user;password=e.password;this.password=stored2;',
  'user=args[0];password=args[1];',
  '<Login user={user} password={s3Password} />',
  'WHERE user=:user AND password=:password',
  'USER=root PWD=/srv/app2',
  'user=admin\npassword=stored2',
  'ENV AWS_SECRET_ACCESS_KEY wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY',
])('%s is left as it is', (line) => {
  expect(maskShapes(line)).toBe(line)
})

test('whatever a secret file shows is masked in the output of a command', async ({ project, belay }) => {
  const files = [
    ['.env', '# OLD_PASSWORD=…', 'Oldprod9911xyz'],
    ['.env', 'API_TOKEN=… # replaced below\nAPI_TOKEN=2', 'first of two'],
    ['.env', 'SMTP_PASSWORD=…', 'abc123#def456ghi'],
    ['.env', 'FTP_PASSWORD=…', '#abc123def'],
    ['.env', 'YAML_SECRET: …', 'yamlValue123'],
    ['.env', 'CHAT_WEBHOOK_URL=…', 'https://chat.test/hooks/abc'],
    ['.env', 'TOKEN_URL=…', 'https://auth.test/?key=abc'],
    ['.env', 'API_TOKEN_HEADER=…', 'Bearer abcdef'],
    ['.pgpass', 'db:5432:*:sa:…', 'pg\\:pass77'],
    ['.htpasswd', 'admin:…', '$apr1$salt$hash'],
    ['.git-credentials', 'https://…@git.test', 'only0a0token'],
    ['.vault-token', '…', 'hvs.vault0token'],
    ['master.key', '…', '0123456789abcdef'.repeat(2)],
    ['id_ecdsa', '…', KEY.split('\n')[2]],
  ]
  project.write(
    Object.fromEntries(
      files.map(([name, line, value], at) => [`cfg/${at}/${name}`, `${line.split('…').join(value)}\n`]),
    ),
  )
  const { text } = await belay.call('bash', { command: 'grep -rh . cfg' }, yes)
  const shown = text.replace(MASK, '…').split('\n')
  expect(shown.filter(Boolean).sort()).toEqual(files.flatMap(([, line]) => line.split('\n')).sort())
})

test('a setting that only describes a secret leaves source code as it is', async ({ project, belay }) => {
  const settings = [
    ['TOKEN_TYPE=', 'Bearer'],
    ['API_TOKEN_HEADER=', 'Authorization'],
    ['COOKIE_NAME=', 'session'],
    ['TOKEN_URL=', 'https://auth.test/oauth2/token'],
    ['TOKEN_TTL=', '3600000'],
    ['DB_PASSWORD=', '${ROOT_PASSWORD}'],
    ['# Token: ', 'optional'],
  ]
  const code = settings.map(([, value]) => `use('${value}')`).join('; ')
  project.write({ '.env': settings.map((parts) => parts.join('')).join('\n'), 'a.js': code })
  expect((await belay.call('read', { file_path: 'a.js' })).text).toContain(code)
})
