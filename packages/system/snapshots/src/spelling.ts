// On a disk that ignores case, `a.ts` and `A.ts` both answer for one file. A step names each file as its folder lists it.
import { isAbsolute } from 'node:path'
import { attempt } from '@belay/errors'
import { child, inspect, nameOf, namesIn, parentOf } from './disk.ts'
import type { Rules } from './rules.ts'

export const folded = (name: string): string => name.normalize().toLowerCase()
const otherCase = (name: string): string => (name === name.toLowerCase() ? name.toUpperCase() : name.toLowerCase())

export const differsOnlyInCase = (a: string, b: string): boolean => a !== b && folded(a) === folded(b)

/** Returns a function that spells a path as the disk does. It lists each folder once at most, and only where a name has a second spelling. */
export function speller(rules: Rules): (path: string) => string {
  const listings = new Map<string, Map<string, string>>()
  const listed = (folder: string, name: string): string => {
    if (!listings.has(folder)) {
      const names = attempt(() => namesIn(rules.absolute(folder))) ?? []
      listings.set(
        folder,
        new Map([...names.map((one) => [folded(one), one] as const), ...names.map((one) => [`/${one}`, one] as const)]),
      )
    }
    const names = listings.get(folder)
    return names?.get(`/${name}`) ?? names?.get(folded(name)) ?? name
  }
  const spell = (folder: string, name: string): string => {
    const exists = (one: string): boolean => inspect(rules.absolute(child(folder, one))) !== undefined
    const others = [otherCase(name), name.normalize('NFC'), name.normalize('NFD')].filter((other) => other !== name)
    return child(folder, others.some(exists) && exists(name) ? listed(folder, name) : name)
  }
  return (path) => {
    if (!isAbsolute(path)) return path.split('/').reduce(spell, '')
    return parentOf(path) ? spell(parentOf(path), nameOf(path)) : path
  }
}
