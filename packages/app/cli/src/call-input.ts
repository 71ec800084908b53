import { errorMessage } from '@belay/errors'
import type { Invocation } from './command.ts'

/** The `TOOL ARGS` that `call` and `check` take. */
export async function readCall(cli: Invocation): Promise<{ tool: string; args: unknown }> {
  const [tool, given = '{}'] = cli.args
  if (tool === undefined) throw cli.usageError('Name a tool; `belay tools` lists them.')
  const text = given === '-' ? await cli.stdin() : given
  try {
    return { tool, args: JSON.parse(text) }
  } catch (error) {
    throw cli.usageError(`The arguments are not JSON (${errorMessage(error)}). Quote them, as in '{"path":"src"}'.`)
  }
}
