import { type Command, EXIT } from '../command.ts'

export const command: Command = {
  usage: ['tools'],
  async run(cli) {
    const { tools } = (await cli.open()).ctx
    await tools.discover(cli.io.signal)
    const schemas = tools.schemas()
    if (cli.has('json')) {
      cli.out.json(schemas)
      return EXIT.ok
    }
    for (const { name, description, parameters } of schemas) {
      const { properties = {}, required = [] } = parameters as { properties?: object; required?: string[] }
      const names = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`))
      cli.out.line(['bold', name], `(${names.join(', ')})\n${description.replace(/^(?=.)/gm, '  ')}\n`)
    }
    return EXIT.ok
  },
}
