import { SetupError } from '@belay/errors'

/** The proxy that the environment names for `target`. Plain HTTP is for servers nearby, and always goes direct. */
export function proxyFor(target: URL, env: NodeJS.ProcessEnv = process.env): URL | undefined {
  const value = (env.https_proxy || env.HTTPS_PROXY)?.trim()
  if (!value || target.protocol !== 'https:' || isExempt(target, env.no_proxy || env.NO_PROXY || '')) return undefined
  const address = value.includes('://') ? value : `http://${value}`
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address)
  // The value is not quoted, as it may hold a password.
  throw new SetupError(
    `HTTPS_PROXY must be an address that starts with http:// or https://. Correct it, or add ${target.hostname} to NO_PROXY.`,
  )
}

/** An entry covers its subdomains, and every port unless it names one. */
function isExempt({ hostname, port }: URL, list: string): boolean {
  const names = [`.${hostname}`, `.${hostname}:${port || 443}`]
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => entry === '*' || (entry && names.some((name) => name.endsWith(entry.replace(/^(\*?\.)?/, '.')))))
}
