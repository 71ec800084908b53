import { join } from 'node:path'
import { movedStores } from './moved-stores.ts'

/** A credential store, or a socket behind which something acts with the user's rights. */
export interface CredentialStore {
  paths: string[]
  /** The commands that get it, once they may use the network. */
  users: RegExp
  /** Its users keep locks or refresh tokens in it. */
  writable?: true
  /** It is a settings file as well, so it is hidden only if it holds this. */
  holding?: RegExp
  /** It holds the token of a package registry, which an install gets without a question. */
  registry?: true
  /** Signing a commit needs it. */
  signs?: true
}

const GIT = 'git|gh|glab|npm|pnpm|yarn|bun|pip[\\d.]*|uv|poetry|cargo|go'
const CLOUD = 'terraform|tofu|terragrunt|pulumi|kubectl|k|oc|helm|helmfile|flux|argocd|stern|eksctl|docker'
const users = (...programs: string[]): RegExp => new RegExp(`^(${programs.join('|')})$`)

/** Paths are relative to the home folder. A folder stands for all that it holds. */
const AT_HOME: CredentialStore[] = [
  { paths: ['.ssh'], users: users(GIT, 'ssh|scp|sftp|rsync'), signs: true },
  { paths: ['.gnupg'], users: users('gpg'), writable: true, signs: true },
  { paths: ['.git-credentials', '.config/git/credentials', '.config/gh', '.config/glab-cli'], users: users(GIT) },
  { paths: ['.netrc'], users: users(GIT, 'curl|wget|heroku') },
  {
    paths: ['.npmrc', '.yarnrc.yml'],
    users: users('np[mx]|pnp[mx]|yarn|bunx?'),
    holding: /_auth|_password|npmAuth/i,
    registry: true,
  },
  { paths: ['.pypirc'], users: users('twine|uv|poetry') },
  { paths: ['.cargo/credentials', '.cargo/credentials.toml'], users: users('cargo'), registry: true },
  { paths: ['.gem/credentials'], users: users('gem|bundle') },
  { paths: ['.aws'], users: users(CLOUD, 'aws|sam|cdk'), writable: true },
  { paths: ['.config/gcloud'], users: users(CLOUD, 'gcloud|gsutil|bq'), writable: true },
  { paths: ['.azure'], users: users(CLOUD, 'az'), writable: true },
  { paths: ['.kube', '.terraform.d/credentials.tfrc.json'], users: users(CLOUD), writable: true },
  { paths: ['.docker', '.docker/config.json'], users: users('docker|docker-compose|podman|helm'), writable: true },
  { paths: ['.pgpass', '.my.cnf'], users: users('psql|pg_\\w+|createdb|dropdb|mysql\\w*|mariadb') },
  { paths: ['.cache/huggingface/token', '.cache/huggingface/stored_tokens'], users: users('hf|huggingface-cli') },
  { paths: ['.cache/git/credential'], users: users(GIT) },
  { paths: ['Library/Keychains'], users: users(GIT, CLOUD, 'security|codesign|xcodebuild') },
  { paths: ['.password-store', '.local/share/keyrings', '.vault-token'], users: users('pass|vault') },
  {
    paths: [
      '.claude/.credentials.json',
      '.codex/auth.json',
      '.gemini/oauth_creds.json',
      '.local/share/opencode/auth.json',
    ],
    users: users('claude|codex|gemini|opencode'),
  },
]

/** This user's stores: in the home folder, and where a variable has moved them. */
export function credentialStores(env: NodeJS.ProcessEnv, home: string, workspace: string): CredentialStore[] {
  return AT_HOME.map((store) => ({
    ...store,
    paths: [...store.paths.map((path) => join(home, path)), ...movedStores(store.paths, env, workspace)],
  }))
}

/** The sockets behind which something acts with the user's rights. */
export function credentialSockets(env: NodeJS.ProcessEnv): CredentialStore[] {
  const runtime = (...names: string[]) =>
    names.flatMap((name) => (env.XDG_RUNTIME_DIR ? join(env.XDG_RUNTIME_DIR, name) : []))
  const engines = ['/run/docker.sock', '/run/podman', '/run/containerd', ...runtime('docker.sock', 'podman')]
  return [
    { paths: [env.SSH_AUTH_SOCK ?? []].flat(), users: users(GIT, 'ssh|scp|sftp|rsync'), signs: true },
    { paths: runtime('gnupg'), users: users('gpg'), writable: true, signs: true },
    { paths: engines, users: users('docker|docker-compose|podman|nerdctl|kind') },
    {
      paths: [...runtime('bus', 'systemd'), '/run/systemd/private', ...(env.TMUX?.split(',', 1) ?? [])],
      users: users('git|gh|glab'),
    },
    // Whatever may use the network may reach a local database, and the system's name service.
    { paths: ['/run/postgresql', '/run/mysqld', '/run/redis', '/run/dbus'], users: /^/ },
  ]
}
