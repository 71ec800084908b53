import { AsyncLocalStorage } from 'node:async_hooks'
import { homedir, tmpdir, userInfo } from 'node:os'

export interface Caller {
  readonly cwd: string
  readonly env: NodeJS.ProcessEnv
  readonly home: string
  readonly tmpdir: string
  /** The id of the process that started it, where that is known. */
  readonly parent?: number
}

const THIS_PROCESS: Caller = {
  get cwd() {
    return process.cwd()
  },
  get env() {
    return process.env
  },
  get home() {
    return homedir()
  },
  get tmpdir() {
    return tmpdir()
  },
  get parent() {
    return process.ppid
  },
}

const current = new AsyncLocalStorage<Caller>()

/** The process whose request is being answered, or else this one. */
export function caller(): Caller {
  return current.getStore() ?? THIS_PROCESS
}

/** Runs `work`, and all that it starts, for another process. Its folders are found as Node would find them there. */
export function asCaller<T>({ cwd, env, parent }: Pick<Caller, 'cwd' | 'env' | 'parent'>, work: () => T): T {
  const temporary = (env.TMPDIR || env.TMP || env.TEMP || '/tmp').replace(/(?<=.)\/$/, '')
  return current.run({ cwd, env, parent, home: env.HOME ?? userInfo().homedir, tmpdir: temporary }, work)
}
