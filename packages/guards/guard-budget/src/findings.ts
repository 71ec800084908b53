import { readBaseline } from './baseline.ts'
import { codeFindings, type Source } from './code-findings.ts'
import { type Finding, finding, isSilenced, ranked } from './finding.ts'
import { type Amounts, type Measure, overruns } from './limits.ts'
import { dependenciesOf, ecosystemOf, lineOfDependency } from './manifests.ts'
import { builtInFor } from './platform.ts'
import { newDependencies, newFiles, type Tally, usage } from './tally.ts'

/** The findings for the changed `sources`, and one for each limit that is exceeded. */
export async function changeFindings(
  workspace: string,
  sources: Source[],
  tally: Tally,
  limits: Amounts,
): Promise<Finding[]> {
  const added = newDependencies(tally)
  // A dependency within the budget is only `likely`, so it is reported but never blocks.
  const grade = added.length > limits.dependencies ? 'certain' : 'likely'
  const found = await manifestFindings(sources, (source, name) => {
    if (!added.some((one) => one.path === source.path && one.name === name)) return undefined
    const message = `${name} is a new dependency. Keep it only if the task needs it.`
    return stdlib(source, name, true) ?? onDependency(source, name, { tag: 'dep', grade, message })
  })
  const inCode = await codeFindings(workspace, sources)
  return unsilenced(workspace, sources, [...overrunFindings(tally, limits), ...found, ...inCode])
}

/** The findings for `sources` as a whole, whatever changed. */
export async function auditFindings(workspace: string, sources: Source[]): Promise<Finding[]> {
  const found = await manifestFindings(sources, (source, name) => stdlib(source, name, false))
  return unsilenced(workspace, sources, [...found, ...(await codeFindings(workspace, sources, true))])
}

function unsilenced(workspace: string, sources: Source[], findings: Finding[]): Finding[] {
  if (findings.length === 0) return []
  const accepted = new Set(readBaseline(workspace).map(({ fingerprint }) => fingerprint))
  const texts = new Map(sources.map(({ path, text }) => [path, text]))
  const silenced = ({ fingerprint, path, line }: Finding): boolean =>
    accepted.has(fingerprint) || isSilenced(texts.get(path) ?? '', line)
  return ranked(findings.filter((one) => one.tag === 'budget' || !silenced(one)))
}

async function manifestFindings(
  sources: Source[],
  judge: (source: Source, name: string) => Finding | undefined,
): Promise<Finding[]> {
  const found: Finding[] = []
  for (const source of sources.filter(({ path }) => ecosystemOf(path))) {
    const parsed = await dependenciesOf(source.path, source.text)
    if ('names' in parsed) found.push(...parsed.names.flatMap((name) => judge(source, name) ?? []))
    else {
      const message = `${parsed.problem}. Its dependencies cannot be counted until it does.`
      found.push(finding({ tag: 'dep', grade: 'likely', path: source.path, line: 1, subject: '(syntax)', message }))
    }
  }
  return found
}

type Assessment = Pick<Finding, 'tag' | 'grade' | 'message'>

function onDependency({ path, text }: Source, name: string, fields: Assessment): Finding {
  return finding({ ...fields, path, line: lineOfDependency(text, name), subject: name })
}

/** Only a newly added package is `certain`. An existing one may be needed, such as for an old platform. */
function stdlib(source: Source, name: string, isNew: boolean): Finding | undefined {
  const ecosystem = ecosystemOf(source.path)
  const replacement = ecosystem && builtInFor(ecosystem, name)
  if (!replacement) return undefined
  const message = `${name} does what the platform has built in. Use ${replacement.builtIn}.`
  return onDependency(source, name, {
    tag: 'stdlib',
    grade: replacement.inFull && isNew ? 'certain' : 'likely',
    message,
  })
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
