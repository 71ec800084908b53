import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { SetupError } from '@belay/errors'
import { type Host, serveHttp, serveStdio } from '@belay/mcp-server'
import { boot } from '@belay/runtime'
import { ScannerPool } from '@belay/snapshots'
import { type Command, EXIT, type Invocation } from '../command.ts'
import { serveCommands } from '../sandbox-commands.ts'

const TOKEN_VARIABLE = 'BELAY_MCP_TOKEN'

export const command: Command = {
  usage: ['mcp', 'mcp --http PORT'],
  help: `Over HTTP it listens on 127.0.0.1 and needs a bearer token: ${TOKEN_VARIABLE}, or else a new one that it prints.`,
  flags: { http: { value: 'PORT', help: 'serve Streamable HTTP instead of stdio; 0 takes any free port' } },
  async run(cli, main) {
    const options = { ...cli.options(), scanners: new ScannerPool(), serveCommands: serveCommands(cli, main) }
    // Not `cli.open`, which would hold on to the runtime of every client that has come and gone.
    const host: Host = { open: () => boot(options), warn: (text) => options.warn?.(text) }
    const port = cli.number('http', 0)
    if (port !== undefined) return overHttp(cli, host, port)
    if (cli.io.stdin.isTTY)
      cli.err.line('Waiting for an MCP client on stdin. Add `belay mcp` to your client as a server.')
    await serveStdio(host, cli.io)
    return cli.io.signal.aborted ? EXIT.interrupted : EXIT.ok
  },
}

async function overHttp(cli: Invocation, host: Host, port: number): Promise<number> {
  if (port > 65_535) throw cli.usageError(`--http needs a port of at most 65535, not ${port}.`)
  if (cli.has('session')) throw cli.usageError('--session does not go with --http, where each client has its own.')
  const given = process.env[TOKEN_VARIABLE]?.trim()
  if (given && !/^[!-~]+$/.test(given)) {
    throw new SetupError(`${TOKEN_VARIABLE} must be printable ASCII without spaces, to fit in an HTTP header.`)
  }
  // A fault in the configuration should stop the command, not its first client.
  await (await host.open()).dispose()

  const token = given || randomBytes(24).toString('base64url')
  const { url, close } = await serveHttp(host, { port, token })
  if (cli.has('json')) cli.out.json(given ? { url } : { url, token })
  else cli.out.line(`Serving MCP at ${url}\nAuthorization: Bearer ${given ? `$${TOKEN_VARIABLE}` : token}`)
  if (!cli.io.signal.aborted) await once(cli.io.signal, 'abort')
  await close()
  return EXIT.interrupted
}
