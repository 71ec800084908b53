import { join } from 'node:path'
import { movedStores } from '@belay/credentials'
import { readSettingsFile, realPath, tryLstat } from '@belay/paths'

/** A credential store, or a socket behind which something acts with the user's rights. */
interface Store<Path = string | undefined> {
  paths: Path[]
  /** The commands that get it, once they may use the network. */
  users: RegExp
  /** Its users keep locks or refresh tokens in it. */
  writable?: true
  /** It is a settings file as well, so it is hidden only if it holds this. */
  holding?: RegExp
  /** Signing a commit needs it. */
  signs?: true
}

const GIT = 'git|gh|glab|npm|pnpm|yarn|bun|pip[\\d.]*|uv|poetry|cargo|go'
const CLOUD = 'terraform|tofu|pulumi|kubectl|helm|docker'
const users = (...programs: string[]): RegExp => new RegExp(`^(${programs.join('|')})$`)

const AT_HOME: Store<string>[] = [
  { paths: ['.ssh'], users: users(GIT, 'ssh|scp|sftp|rsync'), signs: true },
  { paths: ['.gnupg'], users: users('gpg'), writable: true, signs: true },
  { paths: ['.git-credentials', '.config/git/credentials', '.config/gh', '.config/glab-cli'], users: users(GIT) },
  { paths: ['.netrc'], users: users(GIT, 'curl|wget') },
  { paths: ['.npmrc', '.yarnrc.yml'], users: users('np[mx]|pnp[mx]|yarn|bunx?'), holding: /_auth|_password|npmAuth/i },
  { paths: ['.pypirc'], users: users('twine|uv|poetry') },
  { paths: ['.cargo/credentials', '.cargo/credentials.toml'], users: users('cargo') },
  { paths: ['.gem/credentials'], users: users('gem|bundle') },
  { paths: ['.aws'], users: users(CLOUD, 'aws|sam|cdk'), writable: true },
  { paths: ['.config/gcloud'], users: users(CLOUD, 'gcloud|gsutil|bq'), writable: true },
  { paths: ['.azure'], users: users(CLOUD, 'az'), writable: true },
  { paths: ['.kube', '.terraform.d/credentials.tfrc.json'], users: users(CLOUD), writable: true },
  { paths: ['.docker'], users: users('docker|docker-compose|podman|helm'), writable: true },
  { paths: ['.pgpass', '.my.cnf'], users: users('psql|pg_\\w+|createdb|dropdb|mysql\\w*|mariadb') },
  { paths: ['.password-store', '.local/share/keyrings', '.vault-token'], users: users('pass|vault') },
  {
    paths: ['.claude/.credentials.json', '.codex/auth.json', '.gemini/oauth_creds.json'],
    users: users('claude|codex|gemini'),
  },
]

/** A read-only mount does not stop a connection to a socket, so these are hidden too. */
function sockets(env: Readonly<Record<string, string | undefined>>): Store[] {
  const runtime = (...names: string[]) => names.map((name) => env.XDG_RUNTIME_DIR && join(env.XDG_RUNTIME_DIR, name))
  const engines = ['/run/docker.sock', '/run/podman', '/run/containerd', ...runtime('docker.sock', 'podman')]
  return [
    { paths: [env.SSH_AUTH_SOCK], users: users(GIT, 'ssh|scp|sftp|rsync'), signs: true },
    { paths: runtime('gnupg'), users: users('gpg'), writable: true, signs: true },
    { paths: engines, users: users('docker|docker-compose|podman|nerdctl|kind') },
    {
      paths: [...runtime('bus', 'systemd'), '/run/systemd/private', env.TMUX?.split(',')[0]],
      users: users('git|gh|glab'),
    },
    // Whatever may use the network may reach a local database, and the system's name service.
    { paths: ['/run/postgresql', '/run/mysqld', '/run/redis', '/run/dbus'], users: /^/ },
  ]
}

export interface Demand {
  /** The programs that were allowed to use the network. */
  online: readonly string[]
  signing: boolean
}

/** The credentials on this machine that a command does not get, and those that it may change. */
export function credentials(
  { home, workspace }: { home: string; workspace: string },
  env: Readonly<Record<string, string | undefined>>,
  { online, signing }: Demand,
): { hidden: string[]; writable: string[] } {
  const stores: Store[] = [
    ...AT_HOME.map((store) => ({
      ...store,
      paths: [...store.paths.map((path) => `${home}/${path}`), ...movedStores(store.paths, env, workspace)],
    })),
    ...sockets(env),
  ]
  const result = { hidden: [] as string[], writable: [] as string[] }
  for (const { paths, users, writable, holding, signs } of stores) {
    const present = paths.flatMap((path) => (path && tryLstat(path) ? realPath(path) : []))
    const needed = (signing && signs) || online.some((program) => users.test(program))
    if (!needed) result.hidden.push(...present.filter((path) => !holding || holding.test(readSettingsFile(path))))
    else if (writable) result.writable.push(...present)
  }
  return result
}
