// Quick tests that stored JSON still has the fields that its readers rely on.

export type Shape = (value: unknown) => boolean

export const text: Shape = (value) => typeof value === 'string'
export const number: Shape = (value) => typeof value === 'number'

export function optional(shape: Shape): Shape {
  return (value) => value === undefined || shape(value)
}

export function list(item: Shape): Shape {
  return (value) => Array.isArray(value) && value.every(item)
}

export function fields(shapes: Record<string, Shape>): Shape {
  const entries = Object.entries(shapes)
  return (value) =>
    typeof value === 'object' && value !== null && entries.every(([key, shape]) => shape(Reflect.get(value, key)))
}

/** An object whose `key` names one of `kinds`, and which has that kind's fields. */
export function oneOf(key: string, kinds: Record<string, Record<string, Shape>>): Shape {
  const shapes = new Map<unknown, Shape>(Object.entries(kinds).map(([kind, own]) => [kind, fields(own)]))
  return (value) => shapes.get(Object(value)[key])?.(value) ?? false
}
