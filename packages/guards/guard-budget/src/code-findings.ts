// What is needless in new code: `wrapper`, `exists` and `unused`.
import { existsSync } from 'node:fs'
import { join, posix } from 'node:path'
import { sharedEnds } from '@belay/workspace'
import { BASELINE_FILE } from './baseline.ts'
import { filesMentioning, readSource } from './corpus.ts'
import { isExempt } from './counted.ts'
import { type Finding, finding, type When } from './finding.ts'
import { type Definition, languageOf, outline } from './outline.ts'

/** Shorter function bodies often match by chance. */
const MIN_TOKENS = 16
const CERTAIN_TOKENS = 24
/** Limits how many other files are parsed for one edit. An audit parses every file. */
const MAX_OTHER_FILES = 300
const DEFINES = /\b(function|def|class|export|exports)\b|=>/
const GENERATED = /@generated|\bDO NOT EDIT\b|[#@] sourceMappingURL=|^.{1000}/m

export interface Source {
  path: string
  text: string
  /** The file before the change. What it defined is not new. */
  base?: string
}

interface LocatedDefinition {
  path: string
  definition: Definition
}

interface Scope {
  /** `sources` holds every file, so no other files are searched for duplicates. */
  wholeTree?: boolean
  /** Only the findings that are made then. */
  when?: When
}

export async function codeFindings(
  workspace: string,
  sources: Source[],
  { wholeTree, when }: Scope,
): Promise<Finding[]> {
  const outlines = new Map<string, Definition[]>()
  const added: LocatedDefinition[] = []
  for (const { path, text, base } of sources.filter(mayDefine)) {
    const old = new Set((base ? await outline(path, base) : []).map(({ name }) => name))
    const definitions = await outline(path, text)
    outlines.set(path, definitions)
    for (const definition of definitions) {
      if (!old.has(definition.name) && isJudged(definition, when)) added.push({ path, definition })
    }
  }
  if (added.length === 0) return []

  const names = new Set(added.map(({ definition }) => definition.name))
  const searchWords = new Set(
    wholeTree || when === 'turn' ? [] : added.flatMap(({ definition }) => searchWord(definition) ?? []),
  )
  const texts = new Map(sources.map(({ path, text }) => [path, text]))
  const mentions = new Map<string, number>()
  const others: { path: string; text: string; byName: boolean }[] = []
  for (const path of new Set([...texts.keys(), ...(await filesMentioning(workspace, [...names, ...searchWords]))])) {
    const text = path === BASELINE_FILE ? '' : (texts.get(path) ?? readSource(workspace, path) ?? '')
    const used = text.match(/[\p{L}\d_$]+/gu)?.filter((word) => names.has(word)) ?? []
    for (const word of used) mentions.set(word, (mentions.get(word) ?? 0) + 1)
    if (!outlines.has(path) && isHandWritten(path, text) && !isExempt(path))
      others.push({ path, text, byName: used.length > 0 })
  }
  const unusedFindings = when === 'call' ? [] : added.flatMap((located) => unused(located, mentions) ?? [])
  if (when === 'turn') return unusedFindings

  for (const { path, text } of others.sort((a, b) => Number(b.byName) - Number(a.byName)).slice(0, MAX_OTHER_FILES)) {
    outlines.set(path, await outline(path, text))
  }

  const duplicates = new DuplicateIndex(workspace, outlines, added)
  return [...added.flatMap((located) => duplicates.exists(located) ?? wrapper(located) ?? []), ...unusedFindings]
}

/** Only a function can be a copy or a wrapper, and only an export can be unused. */
function isJudged(definition: Definition, when: When | undefined): boolean {
  return when === 'turn' ? definition.exported : when === undefined || definition.body !== undefined
}

function isHandWritten(path: string, text: string): boolean {
  return languageOf(path) !== undefined && !GENERATED.test(text)
}

/** A cheap test that avoids parsing for most edits: a new definition needs a new line that looks like one. */
function mayDefine({ path, text, base }: Source): boolean {
  const [old, lines] = [base?.split('\n') ?? [], text.split('\n')]
  const [head, tail] = sharedEnds(old, lines)
  const candidates = lines.slice(head, lines.length - tail).filter((line) => DEFINES.test(line))
  const known = new Set(candidates.length > 0 ? old : [])
  return candidates.some((line) => !known.has(line)) && isHandWritten(path, text)
}

/** The longest word in a function's body. It is likely to be rare, so searching for it finds copies. */
function searchWord({ body }: Definition): string | undefined {
  const tokens = body?.read().tokens ?? []
  if (tokens.length < MIN_TOKENS) return undefined
  return tokens.filter((token) => /^\w{3,}$/.test(token)).sort((a, b) => b.length - a.length)[0]
}

function findingAt(
  { path, definition }: LocatedDefinition,
  tag: Finding['tag'],
  grade: Finding['grade'],
  message: string,
): Finding {
  return finding({ tag, grade, path, line: definition.line, subject: definition.name, message })
}

function wrapper(located: LocatedDefinition): Finding | undefined {
  const { name, body } = located.definition
  if (!body?.forwardsTo) return undefined
  // A method may be wrapped to bind its object, or to keep that private.
  const grade = body.forwardsTo.includes('.') ? 'heuristic' : 'likely'
  return findingAt(located, 'wrapper', grade, `${name} only forwards to ${body.forwardsTo}. Call that directly.`)
}

function unused(located: LocatedDefinition, mentions: Map<string, number>): Finding | undefined {
  const { name, exported } = located.definition
  if (!exported || (mentions.get(name) ?? 0) > 1) return undefined
  // An entry point exports for other repositories, and Python has no way to say what it exports.
  const grade = /(^|\/)(index|main|mod)\.\w+$|\.py$/.test(located.path) ? 'heuristic' : 'likely'
  return findingAt(located, 'unused', grade, `Nothing uses ${name}. Use it or remove it.`)
}

/** The repository's functions by body and by name. Of two new ones, the first counts as the original. */
class DuplicateIndex {
  private readonly byKey = new Map<string, LocatedDefinition[]>()
  /** By shape, and then by tokens: the first function that has them. */
  private readonly originals = new Map<string, Map<string, LocatedDefinition>>()
  private readonly added: Set<Definition>

  constructor(
    private readonly workspace: string,
    outlines: Map<string, Definition[]>,
    added: LocatedDefinition[],
  ) {
    this.added = new Set(added.map(({ definition }) => definition))
    const all = [...outlines].flatMap(([path, definitions]) => definitions.map((definition) => ({ path, definition })))
    for (const located of [...all.filter(({ definition }) => !this.added.has(definition)), ...added]) {
      for (const key of Object.values(keysOf(located) ?? {})) {
        const list = this.byKey.get(key) ?? []
        list.push(located)
        this.byKey.set(key, list)
      }
    }
  }

  exists(located: LocatedDefinition): Finding | undefined {
    const { name, body } = located.definition
    const keys = keysOf(located)
    if (!body || !keys) return undefined
    const sameName = this.byKey.get(keys.name) ?? []
    const at = ({ path, definition }: LocatedDefinition): string => `${definition.name} at ${path}:${definition.line}`
    const copy = body.read().tokens.length < MIN_TOKENS ? undefined : this.originalOf(located, keys.shape)
    if (copy && copy.definition !== located.definition) {
      const { tokens, selfContained } = body.read()
      const usable =
        (copy.definition.exported || copy.path === located.path) && this.packageOf(copy) === this.packageOf(located)
      const alike = selfContained && copy.definition.body?.read().selfContained && tokens.length >= CERTAIN_TOKENS
      // Files of one name are often one module built twice, or written once for each platform.
      const variant = copy.path !== located.path && stemOf(copy.path) === stemOf(located.path)
      const grade = usable && alike && !variant ? 'certain' : 'likely'
      return findingAt(located, 'exists', grade, `${name} repeats ${at(copy)}. Use that.`)
    }
    // A name that many files define is a convention, such as `main` or `apply`.
    const [first] = sameName
    if (!first?.definition.exported || first.path === located.path || sameName.length > 2 || name.length < 5)
      return undefined
    // Two packages share a name by chance far more often than by oversight.
    if (this.packageOf(first) !== this.packageOf(located)) return undefined
    const grade = this.added.has(first.definition) ? 'heuristic' : 'likely'
    return findingAt(located, 'exists', grade, `The repository already has ${at(first)}. Use or extend that.`)
  }

  private originalOf(located: LocatedDefinition, shape: string): LocatedDefinition | undefined {
    const tokensOf = ({ definition }: LocatedDefinition): string => definition.body?.read().tokens.join('\0') ?? ''
    const originals =
      this.originals.get(shape) ??
      new Map(
        this.byKey
          .get(shape)
          ?.toReversed()
          .map((one) => [tokensOf(one), one]),
      )
    this.originals.set(shape, originals)
    return originals.get(tokensOf(located))
  }

  private packageOf({ path }: LocatedDefinition): string {
    const manifests = ['package.json', 'pyproject.toml', 'setup.py']
    let folder = posix.dirname(path)
    while (folder !== '.' && !manifests.some((name) => existsSync(join(this.workspace, folder, name))))
      folder = posix.dirname(folder)
    return folder
  }
}

const stemOf = (path: string): string => posix.basename(path).split('.')[0] ?? ''

function keysOf({ path, definition: { name, body } }: LocatedDefinition): { name: string; shape: string } | undefined {
  const family = languageOf(path) === 'python' ? 'python' : 'script'
  return body && { name: `${family} name ${name}`, shape: `${family} shape ${body.shape}` }
}
