import { readFile } from 'node:fs/promises'
import { errorCode, errorMessage, SetupError } from '@belay/errors'
import { isObject, suggest } from '@belay/tools'
import { decodeText } from '@belay/workspace'
import { ModelError, type ModelReply, type Respond, type ToolCall } from './model.ts'

type Turn = Pick<ModelReply, 'text' | 'calls'>

const EXAMPLE = '{ "text": "…", "calls": [{ "name": "grep", "args": { "pattern": "x" } }] }'

/** Plays the turns of a file, one JSON object a line, to whichever agent asks next. */
export async function replay(path: string): Promise<Respond> {
  const turns = (await readText(path)).split(/\r\n?|\n/).flatMap((line, index) => {
    try {
      return line.trim() ? [parseTurn(JSON.parse(line))] : []
    } catch (error) {
      const cause = errorMessage(error).replace(/\.$/, '')
      throw new SetupError(`${path}:${index + 1}: ${cause}. Each line is one turn, such as ${EXAMPLE}`)
    }
  })
  return async ({ signal, aside, onText }) => {
    signal.throwIfAborted()
    const turn = aside ? { text: '', calls: [] } : turns.shift()
    if (!turn) throw new ModelError(`${path} has no turn left. End each run with a turn that has no calls.`, 'fatal')
    if (turn.text) onText?.(turn.text)
    return { ...turn, stop: 'end', usage: { input: 0, output: 0, cached: 0 } }
  }
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((error: unknown) => {
    const cause = errorCode(error) === 'ENOENT' ? 'it does not exist' : errorMessage(error)
    throw new SetupError(`The replay file ${path} cannot be read: ${cause}. Check the path after "replay:".`)
  })
  return decodeText(bytes)
}

function parseTurn(value: unknown): Turn {
  const { text = '', calls = [] } = fields(value, 'A turn', ['text', 'calls'])
  if (typeof text !== 'string') throw new Error('"text" must be a string')
  if (!Array.isArray(calls)) throw new Error('"calls" must be a list')
  return { text, calls: calls.map(parseCall) }
}

function parseCall(value: unknown): ToolCall {
  const { id, name, args = {} } = fields(value, 'A call', ['name', 'args', 'id'])
  if (typeof name !== 'string') throw new Error('A call needs the "name" of a tool')
  return { id: typeof id === 'string' ? id : '', name, args }
}

function fields(value: unknown, what: string, known: string[]): Record<string, unknown> {
  if (!isObject(value)) throw new Error(`${what} must be an object`)
  const unknownKey = Object.keys(value).find((key) => !known.includes(key))
  if (unknownKey !== undefined) throw new Error(`${what} has no field "${unknownKey}". ${suggest(unknownKey, known)}`)
  return value
}
