import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

interface Manifest {
  name: string
  version: string
  license?: string
  author?: string | { name: string }
}

interface Library extends Manifest {
  /** The licence and notice files that it ships. */
  texts: string[]
}

/** Writes the licence of each library that one of `files` belongs to. */
export function writeLicences(dist: string, files: string[]): void {
  const folders = files.flatMap((file) => /^[^\0].*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(file) ?? [])
  const libraries = [...new Set(folders)].sort().map(readLibrary)
  const sections = new Set(libraries.map((library) => notice(library, libraries)))
  const title = 'belay-agent includes code or types of these libraries.'
  writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), `${[title, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`)
}

function readLibrary(folder: string): Library {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim()
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|notice|copying)/i.test(name))
  return { ...(JSON.parse(read('package.json')) as Manifest), texts: names.sort().map(read) }
}

function notice({ name, version, license, author, texts }: Library, all: Library[]): string {
  const heading = `${name} ${version}${license ? ` (${license})` : ''}`
  if (texts.length > 0) return [heading, ...texts].join('\n\n')
  // Some packages name their licence, but ship no copy of it.
  const same = all.find((other) => license && other.license === license && other.texts.length > 0)
  if (!same) throw new Error(`${heading} comes with no licence text, so it cannot be bundled. Use another library.`)
  const holder = (typeof author === 'object' ? author.name : author) ?? `the authors of ${name}`
  return `${heading}\n\nCopyright ${holder}. The terms of ${license} are given in this file under ${same.name}.`
}
