import { execFileSync } from 'node:child_process'
import { symlinkSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test, vi } from '#test'
import { MatchParser } from '../src/matches.ts'

const grep = async (belay, args) => (await belay.call('grep', args)).text
const glob = async (belay, pattern, path?) => (await belay.call('glob', { pattern, ...(path && { path }) })).data.files
const many = (length, content) =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`d${n % 7}/f${String(n).padStart(3, '0')}.txt`, content]))

describe('grep', () => {
  test('takes patterns and names that look like flags as text', async ({ project, belay }) => {
    project.write({ '--help': 'push --force\n', '-': 'x --force' })
    expect(await grep(belay, { pattern: '--force' })).toBe('-:1:x --force\n--help:1:push --force')
    expect(await grep(belay, { pattern: '--force', path: '-' })).toBe('-:1:x --force')
  })

  test('searches hidden files, and never .git', async ({ project, belay }) => {
    project.commit({ '.github/ci.yml': 'ref: x\n' })
    expect(await grep(belay, { pattern: 'ref:', include: '**' })).toBe('.github/ci.yml:1:ref: x')
    expect(await grep(belay, { pattern: 'ref:', path: '.git' })).toContain('never searched')
  })

  test.for([
    ['dist/', true],
    ['dist/*', true],
    ['dist/\nlib', true],
    ['\ufeffdist/**\r\n', false],
  ])('leaves out what %j ignores, unless it is asked for', async ([rules, git], { project, belay }) => {
    project.write({ '.gitignore': rules, 'a.js': 'hit', 'dist/lib/b.js': 'hit' })
    if (git) project.commit()
    expect(await grep(belay, { pattern: 'hit', include: '*.js' })).toBe('a.js:1:hit')
    expect(await glob(belay, '**/*.js')).toEqual(['a.js'])
    expect(await grep(belay, { pattern: 'hit', path: 'dist' })).toBe('dist/lib/b.js:1:hit')
    expect(await glob(belay, 'dist/**/*.js')).toEqual(['dist/lib/b.js'])
  })

  test('keeps ignore rules in a folder that is not itself ignored', async ({ project, belay }) => {
    project.write({ '../.gitignore': 'a.js', '.venv/.gitignore': '*', '.venv/c': 'hit' })
    project.commit({ '.gitignore': '*.log', 'src/a.js': 'hit', 'src/b.log': 'hit' })
    expect(await grep(belay, { pattern: 'hit', path: 'src' })).toBe('src/a.js:1:hit')
    expect(await grep(belay, { pattern: 'hit', path: '.venv' })).toBe('.venv/c:1:hit')
  })

  test('searches a workspace that a folder above it ignores', async ({ project, belay }) => {
    project.write({ '../.gitignore': '*', a: 'hit' })
    expect(await grep(belay, { pattern: 'hit' })).toBe('a:1:hit')
  })

  test('shows a window around a match in a huge line', async ({ project, belay }) => {
    project.write({ 'min.js': `${'€'.repeat(200_000)}.needle.${'😀'.repeat(100_000)}\nneedle\n` })
    expect(await grep(belay, { pattern: 'needle' })).toMatch(
      /^min\.js:1:…€{30,50}\.needle\.😀{50,80}…\nmin\.js:2:needle$/u,
    )
  })

  test.for([
    ['total(', 'unclosed group'],
    ['x) => f(', 'unopened group'],
    ['[(])(', 'unopened group'],
    ['a\0', 'NUL'],
    ['a(?=b)', 'look-around'],
    ['a\\nb', 'is not allowed'],
  ])('gives the message of the parser for %s', async ([pattern, message], { belay }) => {
    const { status, text } = await belay.call('grep', { pattern })
    expect(status).toBe('error')
    expect(text).toContain(message)
    expect(text).not.toContain('--')
  })

  test('reads files as people save them', async ({ project, belay }) => {
    project.write({
      bom: '\ufeffcafé\n',
      cjk: 'caf長\n',
      crlf: 'café\r\nx\r\n',
      latin1: Buffer.from('café\n', 'latin1'),
      utf16: Buffer.from('\ufeffcafé\r\n', 'utf16le'),
    })
    const all = 'bom:1:café\ncrlf:1:café\nlatin1:1:café\nutf16:1:café'
    expect(await grep(belay, { pattern: '^café$' })).toBe(all)
    expect(await grep(belay, { pattern: 'caf[éè]' })).toBe(all)
    expect(await grep(belay, { pattern: 'x\\r' })).toBe('crlf:2:x')
  })

  test('shows odd names unambiguously', async ({ project, belay }) => {
    project.write({ 'a\n\nb': 'hit', 'c:1: é*': 'hit' })
    expect(await grep(belay, { pattern: 'hit' })).toBe('"a\\n\\nb":1:hit\nc:1: é*:1:hit')
    expect(await glob(belay, '*')).toEqual(['a\n\nb', 'c:1: é*'])
  })

  test('takes include, ignore_case and context', async ({ project, belay }) => {
    project.write({ 'src/a.ts': 'a\nHIT\nb\nhit\nc\nd\ne\nhit\n', 'src/b.md': 'hit' })
    const text = await grep(belay, {
      pattern: 'hit',
      path: 'src',
      include: 'src/*.{ts,js}',
      ignore_case: true,
      context: 1,
    })
    expect(text.replaceAll('src/a.ts', '')).toBe('-1-a\n:2:HIT\n-3-b\n:4:hit\n-5-c\n--\n-7-e\n:8:hit')
    expect(await grep(belay, { pattern: 'hit', include: '!*.ts' })).toBe('src/b.md:1:hit')
  })

  test('gives every match once, in order, a page at a time', async ({ project, belay }) => {
    const files = many(130, 'hit\r\nhit\r\n')
    project.write(files)
    const pages = await Promise.all([0, 100, 200].map((offset) => grep(belay, { pattern: 'hit', offset })))
    expect(pages[0]).toContain('in 130 files. Pass offset 100')
    expect(pages.flatMap((page) => page.split('\n')).filter((line) => !line.startsWith('[Cut'))).toEqual(
      Object.keys(files)
        .sort()
        .flatMap((name) => [`${name}:1:hit`, `${name}:2:hit`]),
    )
  })

  test('leaves out the content of concealed files, and says so', async ({ project, belay }) => {
    project.write({ vault: 'KEY=1', plain: 'KEY=2' })
    symlinkSync('vault', project.path('link'))
    const { ctx } = await belay.runtime()
    ctx.workspace.conceal((path) => path.endsWith('vault'))
    expect(await grep(belay, { pattern: 'KEY' })).toMatch(/^plain:1:KEY=2\nvault: matches, but its content is left out/)
    expect(await grep(belay, { pattern: 'KEY', path: 'link' })).not.toContain('KEY')
  })

  test('answers at once for a FIFO and a binary file', async ({ project, belay }) => {
    execFileSync('mkfifo', [project.path('pipe')])
    project.write({ blob: 'hit\0' })
    expect(await grep(belay, { pattern: 'hit' })).toBe('No matches.')
    expect(await grep(belay, { pattern: 'hit', path: 'pipe' })).toContain('neither a regular file nor a folder')
    expect(await grep(belay, { pattern: 'hit', path: 'blob' })).toContain('it is binary')
  })

  test("is not changed by the user's ripgrep configuration", async ({ project, belay }) => {
    project.write({ '../rc': '--ignore-case', a: 'HIT' })
    vi.stubEnv('RIPGREP_CONFIG_PATH', project.path('../rc'))
    expect(await grep(belay, { pattern: 'hit' })).toBe('No matches.')
  })

  test('parses the same wherever the stream is split', () => {
    const long = `${'a'.repeat(9000)}X${'b'.repeat(9000)}`
    const output = `./skip\x001:1:x\n\n./a\x001-${long}\n2:9001:${long}\r\n\r\n./skip\x001:1:x\r\n\r\n./b\x003:1:X\n`
    const parse = (size) => {
      const files = []
      const parser = new MatchParser({ open: (path) => path !== './skip', close: (lines) => files.push(lines) })
      for (let at = 0; at < output.length; at += size) parser.write(output.slice(at, at + size))
      parser.end()
      return files
    }
    const whole = parse(output.length)
    expect(whole.flat().map(({ text }) => text.includes('X'))).toEqual([false, true, true])
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 12_000 }), (size) => void expect(parse(size)).toEqual(whole)),
      { seed: 1, numRuns: 40, examples: [[1]] },
    )
  })
})

describe('glob', () => {
  test('matches at any depth without a slash, and from the folder with one', async ({ project, belay }) => {
    project.write({ 'a.ts': '', 'src/b.ts': '', 'src/deep/.c.ts': '', 'app/(shop)/[id]/page.tsx': '' })
    expect(await glob(belay, '*.ts')).toEqual(['a.ts', 'src/b.ts', 'src/deep/.c.ts'])
    expect(await glob(belay, './*.ts')).toEqual(['a.ts'])
    expect(await glob(belay, 'src/*.ts')).toEqual(['src/b.ts'])
    expect(await glob(belay, '*/*/*.ts')).toEqual(['src/deep/.c.ts'])
    expect(await glob(belay, '*.ts', 'src/deep')).toEqual(['src/deep/.c.ts'])
    expect(await glob(belay, 'app/(shop)/[id]/*')).toEqual(['app/(shop)/[id]/page.tsx'])
    expect(await glob(belay, project.path('src/*.ts'))).toEqual(['src/b.ts'])
    expect((await belay.call('glob', { pattern: 'lib/*' })).text).toContain('there is no folder')
  })

  test('declares the folder that a pattern leads to', async ({ project, belay }) => {
    expect((await belay.check('glob', { pattern: '../other/*' })).footprint).toEqual([
      { kind: 'search', path: project.root, arg: 'path' },
      { kind: 'search', path: project.path('../other') },
    ])
  })

  test('is bounded over a large tree with a link cycle', async ({ project, belay }) => {
    const files = many(250, '')
    project.write(files)
    symlinkSync('..', project.path('d0/up'))
    const first = await belay.call('glob', { pattern: '**/*' })
    const second = await belay.call('glob', { pattern: '**/*', offset: 200 })
    expect(first.text).toContain('[Cut: files 1 to 200 of 250. Pass offset 200')
    expect([first.data.truncated, second.data.truncated]).toEqual([true, false])
    expect([...first.data.files, ...second.data.files]).toEqual(Object.keys(files).sort())
  })
})

test('belay doctor reports ripgrep', async ({ belay }) => {
  const findings = JSON.parse((await belay.cli('doctor', '--json')).stdout)
  expect(findings).toContainEqual({ name: 'ripgrep', status: 'ok', text: expect.stringMatching(/^\d+\.\d+/) })
})

test('a parenthesis that is escaped or in a class closes no group', async ({ project, belay }) => {
  project.write({ a: 'f(x) y\n' })
  for (const pattern of ['x\\) ', 'x[)]', 'x[])]', 'x[[:digit:])]', '(x[^]y(])']) {
    expect((await belay.call('grep', { pattern })).text).toBe('a:1:f(x) y')
  }
})

test('a glob that is a list, or is cut short, does not pass for an empty result', async ({ project, belay }) => {
  project.write({ 'src/a.js': 'x\n' })
  const search = async (include) => (await belay.call('grep', { pattern: 'x', include })).text
  expect(await search('*.js, *.ts')).toContain('write {*.js,*.ts}.')
  expect(await search('{*.js,*.ts}')).toBe('src/a.js:1:x')
  expect(await search('{*.py,*.rb}')).toBe('No matches.')
  expect((await belay.call('glob', { pattern: '*.{js,ts' })).text).toContain('do not pair up')
})
