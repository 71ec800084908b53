import { attempt } from '@belay/errors'

/** The parts of a JSON Schema that say what shape a value has. */
export interface Shape {
  type?: string | string[]
  properties?: Record<string, Shape | undefined>
  required?: string[]
  items?: Shape
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function hasType(value: unknown, type: string): boolean {
  if (type === 'integer') return Number.isInteger(value)
  if (type === 'array') return Array.isArray(value)
  if (type === 'object') return isObject(value)
  return type === 'null' ? value === null : typeof value === type
}

function decode(text: string, types: string[]): unknown {
  const value: unknown = attempt(() => JSON.parse(text))
  return value !== undefined && types.some((type) => hasType(value, type)) ? value : text
}

/**
 * Fixes two common mistakes of models, where the schema makes the intent clear: a value sent as a JSON string, and
 * `null` sent for an optional argument.
 */
export function coerce(sent: unknown, shape: Shape | undefined): unknown {
  const types = [shape?.type ?? []].flat()
  const value = typeof sent === 'string' && types.length && !types.includes('string') ? decode(sent, types) : sent
  if (Array.isArray(value)) return shape?.items ? value.map((item) => coerce(item, shape.items)) : value
  if (!isObject(value) || !shape?.properties) return value

  const { properties, required } = shape
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const inner = Object.hasOwn(properties, key) ? properties[key] : undefined
    const leftOut = item === null && inner?.type && ![inner.type].flat().includes('null') && !required?.includes(key)
    return item === undefined || leftOut ? [] : [[key, coerce(item, inner)]]
  })
  return Object.fromEntries(entries)
}
