// What is needless in new code: `wrapper`, `exists` and `unused`.
import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { sharedEnds } from '@belay/workspace'
import { BASELINE_FILE } from './baseline.ts'
import { filesMentioning, readSource } from './corpus.ts'
import { isFree } from './counted.ts'
import { type Finding, finding } from './finding.ts'
import { type Definition, languageOf, outline } from './outline.ts'

/** Shorter bodies are alike by chance. */
const MIN_TOKENS = 16
const CERTAIN_TOKENS = 24
/** A bound on the work for one edit. An audit reads every file anyway. */
const MAX_OTHER_FILES = 300
const DEFINES = /\b(function|def|class|export|exports)\b|=>/
const GENERATED = /@generated|\bDO NOT EDIT\b|[#@] sourceMappingURL=|^.{1000}/m

export interface Source {
  path: string
  text: string
  /** The file before the change. What it defined is not new. */
  base?: string
}

interface Placed {
  path: string
  definition: Definition
}

/** With `whole`, the sources are all of the tree, so there is no other file to find a copy in. */
export async function codeFindings(workspace: string, sources: Source[], whole = false): Promise<Finding[]> {
  const outlines = new Map<string, Definition[]>()
  const fresh: Placed[] = []
  for (const { path, text, base } of sources.filter(mayDefine)) {
    const old = new Set((base ? await outline(path, base) : []).map(({ name }) => name))
    const definitions = await outline(path, text)
    outlines.set(path, definitions)
    for (const definition of definitions) if (!old.has(definition.name)) fresh.push({ path, definition })
  }
  if (fresh.length === 0) return []

  const names = new Set(fresh.map(({ definition }) => definition.name))
  const clues = new Set(whole ? [] : fresh.flatMap(({ definition }) => clueOf(definition) ?? []))
  const texts = new Map(sources.map(({ path, text }) => [path, text]))
  const mentions = new Map<string, number>()
  const others: { path: string; text: string; byName: boolean }[] = []
  for (const path of new Set([...texts.keys(), ...(await filesMentioning(workspace, [...names, ...clues]))])) {
    const text = path === BASELINE_FILE ? '' : (texts.get(path) ?? readSource(workspace, path) ?? '')
    const used = text.match(/[\p{L}\d_$]+/gu)?.filter((word) => names.has(word)) ?? []
    for (const word of used) mentions.set(word, (mentions.get(word) ?? 0) + 1)
    if (!outlines.has(path) && isWritten(path, text) && !isFree(path))
      others.push({ path, text, byName: used.length > 0 })
  }
  for (const { path, text } of others.sort((a, b) => Number(b.byName) - Number(a.byName)).slice(0, MAX_OTHER_FILES)) {
    outlines.set(path, await outline(path, text))
  }

  const twins = new Twins(workspace, outlines, fresh)
  return fresh.flatMap((placed) =>
    [twins.exists(placed) ?? wrapper(placed) ?? [], unused(placed, mentions) ?? []].flat(),
  )
}

function isWritten(path: string, text: string): boolean {
  return languageOf(path) !== undefined && !GENERATED.test(text)
}

/** Spares most edits the parser: a new definition needs a new line that has the look of one. */
function mayDefine({ path, text, base }: Source): boolean {
  const [old, lines] = [base?.split('\n') ?? [], text.split('\n')]
  const [head, tail] = sharedEnds(old, lines)
  const candidates = lines.slice(head, lines.length - tail).filter((line) => DEFINES.test(line))
  const known = new Set(candidates.length > 0 ? old : [])
  return candidates.some((line) => !known.has(line)) && isWritten(path, text)
}

/** The word of a body that other code is least likely to have, to find copies of it by. */
function clueOf({ body }: Definition): string | undefined {
  const tokens = body?.read().tokens ?? []
  if (tokens.length < MIN_TOKENS) return undefined
  return tokens.filter((token) => /^\w{3,}$/.test(token)).sort((a, b) => b.length - a.length)[0]
}

function about({ path, definition }: Placed, tag: Finding['tag'], grade: Finding['grade'], message: string): Finding {
  return finding({ tag, grade, path, line: definition.line, subject: definition.name, message })
}

function wrapper(placed: Placed): Finding | undefined {
  const { name, body } = placed.definition
  if (!body?.forwardsTo) return undefined
  // A method may be wrapped to bind its object, or to keep that private.
  const grade = body.forwardsTo.includes('.') ? 'heuristic' : 'likely'
  return about(placed, 'wrapper', grade, `${name} only forwards to ${body.forwardsTo}. Call that directly.`)
}

function unused(placed: Placed, mentions: Map<string, number>): Finding | undefined {
  const { name, exported } = placed.definition
  if (!exported || (mentions.get(name) ?? 0) > 1) return undefined
  // An entry point exports for other repositories, and Python has no way to say what it exports.
  const grade = /(^|\/)(index|main|mod)\.\w+$|\.py$/.test(placed.path) ? 'heuristic' : 'likely'
  return about(placed, 'unused', grade, `Nothing uses ${name}. Use it or remove it.`)
}

/** The repository's functions by body and by name. Of two new ones, the first counts as the original. */
class Twins {
  private readonly byKey = new Map<string, Placed[]>()
  private readonly fresh: Set<Definition>

  constructor(
    private readonly workspace: string,
    outlines: Map<string, Definition[]>,
    fresh: Placed[],
  ) {
    this.fresh = new Set(fresh.map(({ definition }) => definition))
    const all = [...outlines].flatMap(([path, definitions]) => definitions.map((definition) => ({ path, definition })))
    for (const placed of [...all.filter(({ definition }) => !this.fresh.has(definition)), ...fresh]) {
      for (const key of keysOf(placed)) {
        const list = this.byKey.get(key) ?? []
        list.push(placed)
        this.byKey.set(key, list)
      }
    }
  }

  exists(placed: Placed): Finding | undefined {
    const { name, body } = placed.definition
    const [sameName = [], sameShape = []] = keysOf(placed).map((key) => this.byKey.get(key))
    const at = ({ path, definition }: Placed): string => `${definition.name} at ${path}:${definition.line}`
    const copy = sameShape.find(
      ({ definition }) => definition === placed.definition || isCopy(definition, placed.definition),
    )
    if (body && copy && copy.definition !== placed.definition) {
      const { tokens, standsAlone } = body.read()
      const usable =
        (copy.definition.exported || copy.path === placed.path) && this.packageOf(copy) === this.packageOf(placed)
      const alike = standsAlone && copy.definition.body?.read().standsAlone && tokens.length >= CERTAIN_TOKENS
      // Files of one name are often one module built twice, or written once for each platform.
      const variant = copy.path !== placed.path && stemOf(copy.path) === stemOf(placed.path)
      const grade = usable && alike && !variant ? 'certain' : 'likely'
      return about(placed, 'exists', grade, `${name} repeats ${at(copy)}. Use that.`)
    }
    // A name that many files define is a convention, such as `main` or `apply`.
    const [first] = sameName
    if (!first?.definition.exported || first.path === placed.path || sameName.length > 2 || name.length < 5)
      return undefined
    // Two packages share a name by chance far more often than by oversight.
    if (this.packageOf(first) !== this.packageOf(placed)) return undefined
    const grade = this.fresh.has(first.definition) ? 'heuristic' : 'likely'
    return about(placed, 'exists', grade, `The repository already has ${at(first)}. Use or extend that.`)
  }

  private packageOf({ path }: Placed): string {
    const manifests = ['package.json', 'pyproject.toml', 'setup.py']
    let folder = posix.dirname(path)
    while (folder !== '.' && !manifests.some((name) => existsSync(join(this.workspace, folder, name))))
      folder = posix.dirname(folder)
    return folder
  }
}

const stemOf = (path: string): string => posix.basename(path).split('.')[0] ?? ''

/** The keys of a function's name and of its shape. */
function keysOf({ path, definition: { name, body } }: Placed): string[] {
  const family = languageOf(path) === 'python' ? 'python' : 'script'
  return body ? [`${family} name ${name}`, `${family} shape ${body.shape}`] : []
}

/** Whether two functions have the same body, and one that is long enough to tell. */
function isCopy(a: Definition, b: Definition): boolean {
  const [ours = [], theirs = []] = [a, b].map(({ body }) => body?.read().tokens)
  return ours.length >= MIN_TOKENS && ours.length === theirs.length && ours.every((one, index) => one === theirs[index])
}
