// The shapes of well-known keys. Secretlint's engine is asynchronous and the log is not, so its rules are run directly.
import { rules } from '@secretlint/secretlint-rule-preset-recommend'
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types'
import { maskOf } from './mask.ts'

/** Its other rules read files, or would mask a whole line. */
const NAMES: Record<string, string | undefined> = {
  aws: 'aws-key',
  slack: 'slack-token',
  sendgrid: 'sendgrid-key',
  shopify: 'shopify-token',
  github: 'github-token',
  linear: 'linear-key',
  '1password': '1password-token',
}
/** Every key has both of these runs, and few other lines do. A UUID lacks the second. */
const LONG = /\b\w[\w+/.=-]{17}/
const RANDOM = /[A-Za-z0-9+/]{13}/

const mayHoldKey = (line = ''): boolean => LONG.test(line) && RANDOM.test(line)

const found = new Map<string, string>()

const scanners = rules.flatMap((rule) => {
  const name = NAMES[rule.meta.id.replace('@secretlint/secretlint-rule-', '')]
  // A rule hands the key itself to its message.
  const context = {
    createTranslator: () => (_: string, values: object) => Object.values(values),
    report: ({ message }: { message: string[] }) =>
      found.set(
        message.reduce((a, b) => (b.length > a.length ? b : a)),
        name ?? '',
      ),
  }
  return name
    ? [rule.create(context as unknown as SecretLintRuleContext & Parameters<typeof rule.create>[0], {}).file]
    : []
})

export function maskWellKnownKeys(whole: string): string {
  if (!mayHoldKey(whole)) return whole
  // A key's name may stand on the line before it.
  const content = whole
    .split('\n')
    .filter((line, at, lines) => mayHoldKey(line) || mayHoldKey(lines[at + 1]))
    .join('\n')
  found.clear()
  for (const scan of scanners) scan?.({ content } as SecretLintSourceCode)
  return [...found].reduce((text, [key, name]) => text.replaceAll(key, maskOf(name)), whole)
}
