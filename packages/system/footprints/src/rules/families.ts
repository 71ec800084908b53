// The build replaces this module with what it returns, so that no command has to parse YAML.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'yaml'
import type { CommandRule } from './rule.ts'

/** One file of `rules/`. */
export interface Family {
  file: string
  title: string
  rules: Record<string, CommandRule>
}

export function readFamilies(): Family[] {
  const folder = join(import.meta.dirname, '../../rules')
  return readdirSync(folder)
    .sort()
    .map((name) => ({ file: `rules/${name}`, ...parse(readFileSync(join(folder, name), 'utf8')) }))
}
