import fc from 'fast-check'
import { expect, test } from '#test'
import { footprintIn, furnish } from './scene.ts'

const PIECES = [
  ...`rm cp mv ln find sed awk tar git npm npx xargs env sudo bash eval cd for in do done while if then else fi case esac
    f f() export read set shift trap curl docker -rf -c -i -s -exec -name -delete -- --x= push stash a.txt src link .. / ~
    * ** ? [ ] [[ ]] { } {} {a,b} {1..3} ( ) (( )) $( $(( \${ \${A:- \${A% $A $@ $1 A=x A=( \` ' " \\ ; ;; & && | || < > <<E
    <<< <( # ! = é 😀 __proto__`.split(/\s+/),
  '\n',
  '\0',
]

test('any text gets a footprint that is plain JSON', ({ project }) => {
  furnish(project)
  const piece = fc.tuple(fc.constantFrom(...PIECES), fc.constantFrom(' ', ' ', ' ', '')).map((pair) => pair.join(''))
  const command = fc.array(piece, { maxLength: 14, size: 'max' }).map((pieces) => pieces.join(''))
  const property = fc.property(command, (text) => {
    const footprint = footprintIn(project, text)
    const json = JSON.stringify(footprint)
    expect(json).not.toMatch(/failed to read|\\u0000/)
    expect(JSON.parse(json)).toStrictEqual(footprint)
  })
  fc.assert(property, { seed: 6, numRuns: 1500 })
})

test('a command past the limits may destroy anything', ({ project }) => {
  const commands = [
    `echo ${'x'.repeat(600_000)}`,
    `${'( '.repeat(5000)}ls${' )'.repeat(5000)}`,
    `echo ${'$('.repeat(5000)}ls${')'.repeat(5000)}`,
    `${'env '.repeat(5000)}ls`,
    `echo ${'{a,b}'.repeat(40)}`,
    'echo {1..99999999999}',
    'for i in {1..2000}; do :; done',
    'for a in {1..99}; do for b in {1..99}; do for c in {1..99}; do :; done; done; done',
    `A=xx; ${'A=$A$A; '.repeat(60)}`,
    `A=(x); ${'A=("${A[@]}" "${A[@]}"); '.repeat(60)}`,
    'f() { f | f & }; f',
    'A=\'eval "$A"\'; eval "$A"',
  ]
  for (const command of commands) {
    expect
      .soft(footprintIn(project, command), command.slice(0, 50))
      .toContainEqual(expect.objectContaining({ kind: 'unknown', destructive: true }))
  }
})

test('long input that would stall a careless matcher is read to the end', ({ project }) => {
  project.write({ ['a'.repeat(200)]: '' })
  const long = ['[', '{', '/', '"a"', 'a/../', '\\\\', '*a', '\\ '].map((piece) => piece.repeat(5000))
  const programs = ['ls', 'sed', 'awk', 'curl -O', 'git show', 'git clone', 'psql -c', 'cd', 'mkdir', 'find . -name']
  for (const word of [`${'*a'.repeat(40)}b`, ...long]) {
    for (const program of programs) {
      expect(footprintIn(project, `${program} ${word}; rm x`).at(-1).kind).toMatch(/delete|unknown/)
    }
  }
})
