import { readFamilies } from '@belay/footprints'
import type { Plugin } from 'rolldown'

/** Puts the built-in rules for commands into the bundle as JSON, without their examples. */
export const inlineRules: Plugin = {
  name: 'inline-rules',
  load(id) {
    if (!/footprints.src.rules.families\.ts$/.test(id)) return null
    const json = JSON.stringify(readFamilies(), (key, value) => (key === 'examples' ? undefined : value))
    return `export const readFamilies = () => JSON.parse(${JSON.stringify(json)})`
  },
}
