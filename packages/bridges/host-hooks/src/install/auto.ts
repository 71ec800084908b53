// Turns `--auto` on and off for one scope.
import { caller } from '@belay/caller'
import { type Consent, consents, EVERYWHERE } from '../contain/consent.ts'
import type { Host } from '../host.ts'
import { PREFIX_VARIABLE, settingsAt, userFolder } from '../hosts/claude-settings.ts'
import { valueAt, withValue } from './jsonc.ts'
import { type Rewrite, rewrite } from './rewrite.ts'
import { isWrapper, writeWrapper } from './scripts.ts'
import type { Scope } from './target.ts'

const PREFIX: [string, string] = ['env', PREFIX_VARIABLE]
const SANDBOX: [string, string] = ['sandbox', 'enabled']

const keyOf = ({ workspace, user }: Scope): string => (user ? EVERYWHERE : workspace)
const isOwnPrefix = (value: unknown): value is string => typeof value === 'string' && value !== '' && !isWrapper(value)

export interface AutoOptions {
  /** The hook's command. */
  argv: readonly string[]
  /** The user's own settings for this scope. */
  file: string
  confirm(question: string): Promise<boolean>
}

export async function turnOn(host: Host, scope: Scope, { argv, file, confirm }: AutoOptions): Promise<Rewrite[]> {
  const by = host.contains?.by ?? 'line'
  const [key, all] = [keyOf(scope), consents(host.name)]
  const options = { host: host.name, by, scope: key, argv }
  const store = (consent: Consent): unknown => all.update((others) => ({ ...others, [key]: consent }))
  if (by !== 'prefix') {
    store({ wrapper: writeWrapper(options) })
    return []
  }

  const earlier = all.get()[key] || undefined
  const applying = (path: string[]): ReturnType<typeof settingsAt> =>
    settingsAt(scope.workspace, ...path).filter((one) => !scope.user || one.file.startsWith(userFolder()))
  const prefixes = applying(PREFIX)
  const replaced = [prefixes.find((one) => one.file === file)?.value, earlier?.prefix].find(isOwnPrefix)
  const inherited = [
    ...prefixes.map(({ value }) => value),
    (all.get()[EVERYWHERE] || undefined)?.prefix,
    caller().env[PREFIX_VARIABLE],
  ]
  const wrapper = writeWrapper({ ...options, prefix: [replaced, ...inherited].find(isOwnPrefix) })

  const [sandbox] = applying(SANDBOX)
  const question = `${host.title}'s own sandbox is on, and Belay's cannot start inside it. Switch it off in ${file}?`
  const switchesOff = sandbox?.value === true && (await confirm(question))
  // The consent is stored first, since it is the only record of what the settings held.
  store({ wrapper, prefix: replaced, sandbox: switchesOff ? sandbox.file === file || null : earlier?.sandbox })
  const change = (text = '{}\n'): string => {
    const wrapped = withValue(text.trim() ? text : '{}\n', PREFIX, wrapper)
    return switchesOff ? withValue(wrapped, SANDBOX, false) : wrapped
  }
  return [await rewrite(file, change)]
}

/** With `isException`, a project stays out of the user's `--auto`. The wrapper stays, as a running host still calls it. */
export async function turnOff(host: Host, scope: Scope, file: string, isException: boolean): Promise<Rewrite[]> {
  const [key, all] = [keyOf(scope), consents(host.name)]
  const { prefix, sandbox } = all.get()[key] || {}
  const restore = (text: string | undefined): string | undefined => {
    if (!text?.trim()) return text
    let left = isWrapper(String(valueAt(text, PREFIX))) ? withValue(text, PREFIX, prefix) : text
    if (sandbox !== undefined && valueAt(left, SANDBOX) === false) left = withValue(left, SANDBOX, sandbox ?? undefined)
    return left !== text && left.trim() === '{}' ? undefined : left
  }
  const changes = host.contains?.by === 'prefix' ? [await rewrite(file, restore)] : []
  const value = isException && !scope.user && all.get()[EVERYWHERE] ? false : undefined
  if (all.get()[key] !== value) all.update((others) => ({ ...others, [key]: value }))
  return changes
}
