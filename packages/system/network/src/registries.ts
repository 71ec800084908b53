import { join } from 'node:path'
import { isWithin, readSettingsFile, realPath } from '@belay/paths'
import { addressOf, nameOf } from './address.ts'

const PUBLIC = [
  ...['registry.npmjs.org', 'registry.yarnpkg.com', 'repo.yarnpkg.com', 'jsr.io', 'npm.jsr.io', 'nodejs.org'],
  ...['pypi.org', 'files.pythonhosted.org', 'crates.io', 'index.crates.io', 'static.crates.io'],
  ...['proxy.golang.org', 'sum.golang.org', 'rubygems.org', 'index.rubygems.org', 'api.nuget.org'],
  ...['repo.maven.apache.org', 'repo1.maven.org', 'plugins.gradle.org', 'plugins-artifacts.gradle.org'],
  ...['packagist.org', 'repo.packagist.org', 'repo.hex.pm', 'builds.hex.pm', 'pub.dev'],
]

const VARIABLE =
  /^(npm_config_(.*:)?registry|(yarn|bun_config|corepack_npm)_registry|yarn_npm_registry_server|(pip|uv)_(extra_|default_)?index(_url)?|goproxy|cargo_registries_\w+_index)$/i

/** A comment, a proxy or the name of an XML schema is no registry. */
const OTHER_LINE = /^\s*([#;]|<!--)|^[\s"]*(https?[-_]?)?proxy\b|xmlns|schemaLocation|\.xsd|author/i

function settingsFiles(env: NodeJS.ProcessEnv, home: string): string[] {
  const config = env.XDG_CONFIG_HOME || join(home, '.config')
  const atHome = ['.yarnrc', '.yarnrc.yml', '.bunfig.toml', '.pip/pip.conf', '.m2/settings.xml', '.gemrc', '.condarc']
  return [
    env.NPM_CONFIG_USERCONFIG || env.npm_config_userconfig || join(home, '.npmrc'),
    join(env.CARGO_HOME || join(home, '.cargo'), 'config.toml'),
    ...[...atHome, 'Library/Application Support/pip/pip.conf'].map((name) => join(home, name)),
    ...['pip/pip.conf', 'uv/uv.toml', 'go/env', 'pnpm/rc'].map((name) => join(config, name)),
    ...[env.PIP_CONFIG_FILE ?? [], '/etc/pip.conf', '/etc/npmrc'].flat(),
  ]
}

/** The public package registries, and those that the user's own settings name. A workspace's settings open none. */
export function registries(env: NodeJS.ProcessEnv, home: string, workspace: string): string[] {
  const lines = [
    ...Object.entries(env).flatMap(([name, value = '']) => (VARIABLE.test(name) ? value : [])),
    ...settingsFiles(env, home).flatMap((file) => {
      const text = readSettingsFile(file)
      return text && !isWithin(workspace, realPath(file))
        ? text.split(/\r\n?|\n/).filter((line) => !OTHER_LINE.test(line))
        : []
    }),
  ]
  const urls = lines.flatMap((line) => line.match(/https?:\/\/[^\s"'<>,|]+/g) ?? [])
  return [...PUBLIC, ...urls.flatMap((url) => addressOf(url) ?? []).map(nameOf)]
}
