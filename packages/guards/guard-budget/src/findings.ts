import { readBaseline } from './baseline.ts'
import { codeFindings, type Source } from './code-findings.ts'
import { type Finding, finding, isSilenced, ranked, type When } from './finding.ts'
import { type Amounts, type Measure, overruns } from './limits.ts'
import { linesOf } from './lines.ts'
import { dependenciesOf, dependencyLocator, ecosystemOf } from './manifests.ts'
import { builtInFor } from './platform.ts'
import { newDependencies, newFiles, type Tally, usage } from './tally.ts'

/** The findings for the changed `sources`, and one for each limit that is exceeded. With `when`, only those made then. */
export async function changeFindings(
  workspace: string,
  sources: Source[],
  tally: Tally,
  limits: Amounts,
  when?: When,
): Promise<Finding[]> {
  const inCode = await codeFindings(workspace, sources, { when })
  if (when === 'turn') return unsilenced(workspace, sources, inCode)

  const added = newDependencies(tally)
  const keys = new Set(added.map(({ path, name }) => `${path}\0${name}`))
  // A dependency within the budget is only `likely`, so it is reported but never blocks.
  const grade = added.length > limits.dependencies ? 'certain' : 'likely'
  const found = await manifestFindings(sources, (path, name) => {
    if (!keys.has(`${path}\0${name}`)) return undefined
    const message = `${name} is a new dependency. Keep it only if the task needs it.`
    return stdlib(path, name, true) ?? { tag: 'dep', grade, message }
  })
  return unsilenced(workspace, sources, [...overrunFindings(tally, limits), ...found, ...inCode])
}

/** The findings for `sources` as a whole, whatever changed. */
export async function auditFindings(workspace: string, sources: Source[]): Promise<Finding[]> {
  const found = await manifestFindings(sources, (path, name) => stdlib(path, name, false))
  return unsilenced(workspace, sources, [...found, ...(await codeFindings(workspace, sources, { wholeTree: true }))])
}

function unsilenced(workspace: string, sources: Source[], findings: Finding[]): Finding[] {
  if (findings.length === 0) return []
  const accepted = new Set(readBaseline(workspace).map(({ fingerprint }) => fingerprint))
  const paths = new Set(findings.map(({ path }) => path))
  const lines = new Map(sources.filter(({ path }) => paths.has(path)).map(({ path, text }) => [path, linesOf(text)]))
  const silenced = ({ fingerprint, path, line }: Finding): boolean =>
    accepted.has(fingerprint) || isSilenced(lines.get(path) ?? [], line)
  return ranked(findings.filter((one) => one.tag === 'budget' || !silenced(one)))
}

type Assessment = Pick<Finding, 'tag' | 'grade' | 'message'>

async function manifestFindings(
  sources: Source[],
  assess: (path: string, name: string) => Assessment | undefined,
): Promise<Finding[]> {
  const found: Finding[] = []
  for (const { path, text } of sources.filter(({ path }) => ecosystemOf(path))) {
    const parsed = await dependenciesOf(path, text)
    if ('problem' in parsed) {
      const message = `${parsed.problem}. Its dependencies cannot be counted until it does.`
      found.push(finding({ tag: 'dep', grade: 'likely', path, line: 1, subject: '(syntax)', message }))
      continue
    }
    const lineOf = dependencyLocator(text)
    for (const name of parsed.names) {
      const assessment = assess(path, name)
      if (assessment) found.push(finding({ ...assessment, path, line: lineOf(name), subject: name }))
    }
  }
  return found
}

/** Only a newly added package is `certain`. An existing one may be needed, such as for an old platform. */
function stdlib(path: string, name: string, isNew: boolean): Assessment | undefined {
  const ecosystem = ecosystemOf(path)
  const replacement = ecosystem && builtInFor(ecosystem, name)
  if (!replacement) return undefined
  const message = `${name} does what the platform has built in. Use ${replacement.builtIn}.`
  return { tag: 'stdlib', grade: replacement.inFull && isNew ? 'certain' : 'likely', message }
}

function overrunFindings(tally: Tally, limits: Amounts): Finding[] {
  const used = usage(tally)
  const mainPath: Record<Measure, () => string | undefined> = {
    files: () => newFiles(tally).at(-1),
    dependencies: () => newDependencies(tally).at(-1)?.path,
    lines: () => [...tally].sort(([, a], [, b]) => b.lines - a.lines)[0]?.[0],
  }
  return overruns(used, limits).map((measure) => {
    const message = `${used[measure]} new ${measure}, and the budget is ${limits[measure]}.`
    const path = mainPath[measure]() ?? '.'
    return finding({ tag: 'budget', grade: 'certain', path, line: 1, subject: measure, message })
  })
}
