import { type Belay, expect, type Project, REPOSITORY, test } from '#test'

/** Makes a change as a shell command would, and returns the call's result and the session's findings. */
async function change(project: Project, belay: Belay, files: Record<string, string | Buffer>) {
  project.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [`../staged/${name}`, text])))
  const result = await belay.call(
    'bash',
    { command: 'cp -r ../staged/. . && rm -r ../staged' },
    { ask: async () => 'once' },
  )
  const report = JSON.parse((await belay.cli('budget', '--json')).stdout)
  const found = report.findings
    .filter(({ tag }) => tag !== 'budget')
    .map((one) => `${one.tag} ${one.grade} ${one.path}:${one.line} ${one.subject}`)
  return { ...result, found, used: report.used }
}

const MANIFESTS = {
  'package.json': [
    '{"dependencies":{"a":"1","b":"1"}}',
    '{"dependencies":{"b":"2"},\n"devDependencies":{"a":"1","own":"workspace:*",\n"fresh":"1"}}',
    3,
  ],
  'requirements.txt': [
    'Foo_Bar==1\nb\n',
    '# note\nb>=2 ; python_version>"3"\n-r other.txt\nfoo-bar[x]==2 \\\n --hash=sha256:0\nFresh\n',
    6,
  ],
  'pyproject.toml': [
    '[project]\ndependencies=["a"]\n',
    '[project]\ndependencies=["a>=2"]\n[tool.poetry.dependencies]\npython="3"\nfresh="1"\n',
    5,
  ],
  'go.mod': [
    'module m\nrequire x/a v1.0.0\n',
    'module m\nrequire (\n x/a/v2 v2.0.0\n x/b v1.0.0 // indirect\n fresh v1.0.0\n)\n',
    5,
  ],
  'Cargo.toml': [
    '[dependencies]\na="1"\n',
    '[dependencies]\nb={package="a",version="2"}\nown={path="x"}\n[dev-dependencies.fresh]\nversion="1"\n',
    4,
  ],
  Gemfile: ["gem 'a'\n", "# gem 'b'\ngem \"a\", '2'\ngroup :test do\n  gem 'fresh'\nend\n", 4],
  'composer.json': ['{"require":{"v/a":"1"}}', '{"require":{"php":"8","ext-json":"*","v/a":"2",\n"v/fresh":"1"}}', 2],
}

const SAVED = {
  plainly: (text: string) => text,
  'with a mark and CRLF': (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'as UTF-16': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
}

for (const [how, save] of Object.entries(SAVED)) {
  test(`in every manifest saved ${how}, only the new dependency is one`, async ({ project, belay }) => {
    const version = (index: number) =>
      Object.fromEntries(Object.entries(MANIFESTS).map(([name, texts]) => [`${name}.d/${name}`, save(texts[index])]))
    project.write(version(0))
    const { found } = await change(project, belay, version(1))
    const expected = Object.entries(MANIFESTS).map(
      ([name, [, , line]]) => `dep certain ${name}.d/${name}:${line} ${name === 'composer.json' ? 'v/' : ''}fresh`,
    )
    // The two Python manifests name the same package, which is one dependency.
    expect(found.sort()).toEqual(expected.filter((one) => !one.includes('pyproject')).sort())
  })
}

test('a manifest that does not parse is reported as such, and mending it adds nothing', async ({ project, belay }) => {
  project.write({ 'package.json': '{"dependencies":{"a":"1"}}' })
  expect((await change(project, belay, { 'package.json': '{"dependencies":{"a":"1",}}' })).text).toContain(
    'package.json does not parse',
  )
  expect(await change(project, belay, { 'package.json': '{"dependencies":{"a":"2"}}' })).toMatchObject({
    found: [],
    used: { dependencies: 0 },
  })
})

const SLUG = `export function slugify(text: string): string {\n  const lower = text.toLowerCase().trim()\n  return lower.replace(/\\W+/g, '-').slice(0, 40)\n}\n`

test('stdlib, exists, wrapper and unused are found in TypeScript, JavaScript and Python', async ({
  project,
  belay,
}) => {
  project.write({
    'src/text.ts': `${SLUG}export const formatDate = (date: Date) => date.toISOString().slice(0, 10)\nexport const old = (a) => slugify(a)\n`,
    'lib.py':
      'def mean_of(values):\n    total = sum(v for v in values if v is not None)\n    return total / max(len(values), 1)\n',
  })
  const { found } = await change(project, belay, {
    'requirements.txt': 'pytz\n',
    'src/page.js': [
      'function toSlug(s) { const t = s.toLowerCase().trim(); /* same */ return t.replace(/\\W+/g, "-").slice(0, 40) }',
      'function formatDate(when) { return String(when) }',
      'const load = async (path, options) => await readFile(path, options)',
      'const first = (path) => readFile(path, "utf8")',
      'export const spare = 1',
      'export function page() { return [toSlug, formatDate, load, first] }',
    ].join('\n'),
    'src/main.tsx': 'import { page } from "./page"\nrender(<p>{page()}</p>)\n',
    'app.py':
      'def average(xs: list):\n    """Mean."""\n    s = sum(x for x in xs if x is not None)\n    return s / max(len(xs), 1)\n\ndef _fetch(url, **more):\n    return get(url, **more)\n\n@route\ndef home():\n    return average(_fetch(1))\n',
  })
  expect(found).toEqual([
    'exists certain app.py:1 average',
    'exists certain src/page.js:1 toSlug',
    'stdlib likely requirements.txt:1 pytz',
    'exists likely src/page.js:2 formatDate',
    'wrapper likely app.py:6 _fetch',
    'wrapper likely src/page.js:3 load',
    'unused likely src/page.js:5 spare',
  ])
})

test('a function that only moved is no copy, and a copy that leans on its own file is not certain', async ({
  project,
  belay,
}) => {
  const leaning = (name: string, limit: number) =>
    `const LIMIT = ${limit}\n${SLUG.replace('40', 'LIMIT').replace('slugify', name)}${name}()\n`
  project.write({ 'a.ts': `${SLUG}slugify()\n`, 'c.ts': leaning('short', 5) })
  const { found } = await change(project, belay, { 'a.ts': 'slugify()\n', 'b.ts': SLUG, 'd.ts': leaning('long', 99) })
  expect(found).toEqual(['exists likely d.ts:2 long'])
})

const wrappers = (count: number) =>
  Array.from({ length: count }, (_, index) => `const w${index} = (a) => f(a)\n`).join('')

test('a note holds eight findings, and no later call brings up those or the rest', async ({ project, belay }) => {
  const { text, found } = await change(project, belay, { 'a.js': wrappers(11) })
  expect(text.match(/^ +wrapper +likely +a\.js:\d+ /gm)).toHaveLength(8)
  expect(text).toMatch(/\n {2}and 3 more: belay budget$/)
  expect(found).toHaveLength(11)
  expect((await belay.call('list', {})).notes).toEqual([])
  expect((await change(project, belay, { 'a.js': `\n\n${wrappers(11)}` })).notes).toEqual([])
})

test('a requirements.txt whose lines end in CR alone has its lines', async ({ project, belay }) => {
  project.write({ 'requirements.txt': 'a==1\r' })
  const text = 'a==1\r# why\rb \\\r --hash=sha256:0\rc # belay-ignore: needed\rd\r'
  expect(await change(project, belay, { 'requirements.txt': text })).toMatchObject({
    found: ['dep certain requirements.txt:3 b', 'dep certain requirements.txt:6 d'],
    used: { dependencies: 3, lines: 5 },
  })
})

test('an ignore with a reason and the baseline silence findings, and the ledger lists the ignores', async ({
  project,
  belay,
}) => {
  const ignore = (tool: string, reason = '') => `// ${tool}-ignore: ${reason}\n`
  const text = `const a = (x) => f(x) ${ignore('belay', 'a seam')}${ignore('ratchet', 'public name')}const b = (x) => f(x)\nconst c = (x) => f(x) ${ignore('belay')}`
  expect((await change(project, belay, { 'a.js': text })).found).toEqual(['wrapper likely a.js:4 c'])
  expect((await belay.cli('budget', 'ledger')).stdout).toContain('a.js:1  a seam\n  a.js:2  public name\n')
  expect((await belay.cli('budget', 'audit')).stdout).toContain('a.js:4')

  await belay.cli('budget', 'accept')
  expect((await change(project, belay, { 'a.js': `\n${text}const d = (x) => f(x)\n` })).found).toEqual([
    'wrapper likely a.js:6 d',
  ])
  project.write({ '.belay-baseline.json': '{"version":2}' })
  expect(await belay.cli('budget', 'audit')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Upgrade Belay'),
  })
})

test('an audit of this repository finds nothing certain', async ({ belay }) => {
  const { findings } = JSON.parse((await belay.cli('budget', 'audit', '--json', '--workspace', REPOSITORY)).stdout)
  expect(findings.filter(({ grade }) => grade === 'certain')).toEqual([])
})

test('an audit does not offer a private function, nor a namesake from another package', async ({ project, belay }) => {
  const slug = SLUG.replace('export ', '').replaceAll(': string', '')
  const entry = `${slug}module.exports.page = function (title) { return '/' + slugify(title) }\n`
  project.write({
    'full.js': entry,
    'small.js': entry,
    'a/package.json': '{}',
    'a/text.js': 'export const compare = (a, b) => a - b\n',
    'b/package.json': '{}',
    'b/trees.js': 'const compare = (a, b) => a.root === b.root\n',
  })
  const { findings } = JSON.parse((await belay.cli('budget', 'audit', '--json')).stdout)
  expect(findings).toMatchObject([{ tag: 'exists', grade: 'likely', path: 'small.js' }])
})
