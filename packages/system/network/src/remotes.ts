import { join } from 'node:path'
import { repositoryOf } from '@belay/git'
import { readSettingsFile } from '@belay/paths'
import { addressOf, LOCAL, nameOf } from './address.ts'

/** A forge serves its logs, archives and large files from these. */
const COMPANIONS: Record<string, string[]> = {
  'github.com': ['*.githubusercontent.com', '*.blob.core.windows.net', 'github-cloud.s3.amazonaws.com'],
}

/** Patterns for the hosts of the repository's remotes, with the names below them, where a forge has its API. */
export function remoteHosts(workspace: string): string[] {
  const folder = repositoryOf(workspace)?.commonDir
  const urls = [
    ...(folder ? readSettingsFile(join(folder, 'config')) : '').matchAll(/^\s*(?:push)?url\s*=\s*"?([^\s"]+)/gim),
  ]
  return urls.flatMap(([, url = '']) => {
    // `git@host:path` is short for ssh.
    const address = addressOf(url.replace(/^([^/:]+):(?!\/\/)/, 'ssh://$1/'))
    if (!address) return []
    const { host } = address
    return host === LOCAL ? nameOf(address) : [nameOf(address), host, `*.${host}`, ...(COMPANIONS[host] ?? [])]
  })
}
