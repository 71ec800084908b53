// What the bundler changes in the code. None of it changes what the code does.
import type { Plugin } from 'rolldown'
import { Visitor } from 'rolldown/utils'

/** Sends each `import()` of something outside the bundle through `import.cjs`. */
export const routeImports: Plugin = {
  name: 'route-imports',
  renderChunk(source) {
    // `belay.cjs` wraps each chunk in a function, where a first line for the shell would be a syntax error.
    const code = source.replace(/^#!.*/, '')
    const starts: number[] = []
    new Visitor({ ImportExpression: ({ start }) => void starts.push(start) }).visit(this.parse(code))
    const route = (text: string, at: number): string =>
      `${text.slice(0, at)}require('./import.cjs')${text.slice(at + 'import'.length)}`
    return starts.reduceRight(route, code)
  },
}

/**
 * Node 20 takes microseconds for each key that `{ ...a, b }` adds to `a`, ten times what it takes if the literal does
 * not start with the spread. So such a literal gets an empty spread in front, which changes nothing else.
 */
export const quickSpreads: Plugin = {
  name: 'quick-spreads',
  renderChunk(code) {
    const starts: number[] = []
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (first?.type === 'SpreadElement' && second) starts.push(first.start)
      },
    }).visit(this.parse(code))
    return [0, ...starts].map((from, index) => code.slice(from, starts[index])).join('...null, ')
  },
}

/** A default import of one of Node's modules becomes a copy with a getter for each export. Inheriting them is free. */
export const plainNodeImports: Plugin = {
  name: 'plain-node-imports',
  renderChunk: (code) => code.replace(/^(node_\w+) = [\w$.]+\(\1(, 1)?\);$/gm, '$1 = { __proto__: $1, default: $1 };'),
}

/** Work that libraries do at every start, and that nothing here needs. Each is cut from the files that match. */
const IDLE_WORK: { file: RegExp; find: RegExp; put: string }[] = [
  // Their build gives each function and closure the name that it already has.
  { file: /\/(cordis|schemastery)\/lib\//, find: /^(var __name = \(target, value\) =>).*/m, put: '$1 target' },
  // An unused namespace, which loads the time zone.
  { file: /\/cosmokit\/lib\//, find: /^\(\(Time2\) => \{[\s\S]*?^\}\)\(Time \|\|.*/m, put: '' },
]

export const lessIdleWork: Plugin = {
  name: 'less-idle-work',
  transform: {
    filter: { id: IDLE_WORK.map(({ file }) => file) },
    handler(source, id) {
      return IDLE_WORK.filter(({ file }) => file.test(id.replaceAll('\\', '/'))).reduce((code, { find, put }) => {
        if (!find.test(code)) this.error(`${id} no longer holds ${find}. Change or remove its entry in IDLE_WORK.`)
        return code.replace(find, put)
      }, source)
    },
  },
}
