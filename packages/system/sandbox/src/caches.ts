import { mkdirSync, readdirSync } from 'node:fs'
import { isAbsolute, join } from 'node:path'
import { attempt } from '@belay/errors'
import { isWithin, realPath, tryLstat } from '@belay/paths'

type Env = Readonly<Record<string, string | undefined>>

/** The cache folders of each program. Settings and `bin` folders are left out, since commands may write to these. */
function knownCaches(env: Env, home: string, platform: NodeJS.Platform): [programs: RegExp, folders: string[]][] {
  const fromEnv = (name: string, fallback: string): string => {
    const value = env[name] ?? env[name.toUpperCase()]
    return value && isAbsolute(value) ? value : fallback
  }
  const mac = platform === 'darwin'
  const xdg = fromEnv('XDG_CACHE_HOME', join(home, '.cache'))
  const cache = mac ? join(home, 'Library/Caches') : xdg
  const data = mac ? join(home, 'Library') : fromEnv('XDG_DATA_HOME', join(home, '.local/share'))
  const pnpm = fromEnv('PNPM_HOME', join(data, 'pnpm'))
  const within = (base: string, ...names: string[]): string[] => names.map((name) => join(base, name))
  const gopath = fromEnv('GOPATH', join(home, 'go')).split(':')[0] ?? ''
  const goModules = fromEnv('GOMODCACHE', join(gopath, 'pkg/mod'))
  const gradle = fromEnv('GRADLE_USER_HOME', join(home, '.gradle'))
  return [
    [/^np[mx]$/, [fromEnv('npm_config_cache', join(home, '.npm'))]],
    [/^pnp[mx]$/, [fromEnv('npm_config_store_dir', join(pnpm, 'store')), join(cache, 'pnpm')]],
    [/^yarn$/, [fromEnv('YARN_CACHE_FOLDER', join(cache, mac ? 'Yarn' : 'yarn')), join(home, '.yarn/berry')]],
    [/^bunx?$/, [join(home, '.bun/install/cache')]],
    [/^(corepack|node-gyp)$/, [join(xdg, 'node/corepack'), join(cache, 'node-gyp')]],
    [/^pip[\d.]*$/, [fromEnv('PIP_CACHE_DIR', join(cache, 'pip'))]],
    [/^uvx?$/, [fromEnv('UV_CACHE_DIR', join(xdg, 'uv'))]],
    [/^cargo$/, within(fromEnv('CARGO_HOME', join(home, '.cargo')), 'registry', 'git')],
    [/^go$/, [fromEnv('GOCACHE', join(cache, 'go-build')), goModules, join(gopath, 'pkg/sumdb')]],
    [/^gradlew?$/, within(gradle, 'caches', 'wrapper', 'daemon', 'native', '.tmp')],
    [/^mvnw?$/, [join(home, '.m2/repository')]],
  ]
}

/** Whatever says by its place or its name that it is a cache. */
function cachesByRule(env: Env, home: string, platform: NodeJS.Platform): string[] {
  const named = Object.entries(env).flatMap(([name, value]) =>
    /CACHE(_(DIR|FOLDER|HOME|PATH))?$|^(PLAYWRIGHT_BROWSERS_PATH|PRE_COMMIT_HOME)$/i.test(name) &&
    value &&
    isAbsolute(value)
      ? value
      : [],
  )
  const hidden = (attempt(() => readdirSync(home)) ?? []).filter((name) => name.startsWith('.'))
  return [...cacheRoots(env, home, platform), ...named, ...hidden.map((name) => join(home, name, 'cache'))]
}

/** The folders that the system gives to all programs for their caches. */
export function cacheRoots(env: Env, home: string, platform: NodeJS.Platform): string[] {
  const xdg = env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME) ? env.XDG_CACHE_HOME : join(home, '.cache')
  const beside = /^(\/private)?\/var\/folders\/.*(?=\/T\/?$)/.exec(env.TMPDIR ?? '')?.[0]
  return platform === 'darwin' ? [xdg, join(home, 'Library/Caches'), ...(beside ? [join(beside, 'C')] : [])] : [xdg]
}

/** The tool caches that exist. Those of `programs` are made first, since a command could not make them. */
export function toolCaches(programs: readonly string[], env: Env, home: string, platform: NodeJS.Platform): string[] {
  const known = knownCaches(env, home, platform)
  const needed = known.flatMap(([users, folders]) => (programs.some((program) => users.test(program)) ? folders : []))
  // If this fails, the tool will meet the same error and report it.
  for (const folder of [...cacheRoots(env, home, platform), ...needed])
    attempt(() => mkdirSync(folder, { recursive: true }))
  const existing = [...known.flatMap(([, folders]) => folders), ...cachesByRule(env, home, platform)].filter(tryLstat)
  return existing
    .map((folder) => realPath(folder))
    .filter((folder) => !isWithin(folder, home) && tryLstat(folder)?.isDirectory())
}
