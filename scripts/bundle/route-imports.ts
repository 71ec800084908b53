import type { Plugin } from 'rolldown'
import { Visitor } from 'rolldown/utils'

/** Sends each `import()` of something outside the bundle through `import.cjs`. */
export const routeImports: Plugin = {
  name: 'route-imports',
  renderChunk(code) {
    const starts: number[] = []
    new Visitor({ ImportExpression: ({ start }) => void starts.push(start) }).visit(this.parse(code))
    const route = (text: string, at: number): string =>
      `${text.slice(0, at)}require('./import.cjs')${text.slice(at + 'import'.length)}`
    return starts.reduceRight(route, code)
  },
}
