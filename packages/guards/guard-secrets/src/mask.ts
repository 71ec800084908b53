export const MASK = /\[masked:[\w-]+\]/g

export const maskOf = (name: string): string => `[masked:${name.replace(/[^\w-]/g, '_')}]`

/** Defaults and stand-ins that are ordinary words too. Masking them would hide nothing, and garble everything. */
export const COMMONPLACE =
  /^(password|passwd|postgres|secret|changeme|example|default|development|production|disabled|enabled|false|undefined|placeholder)$/i
