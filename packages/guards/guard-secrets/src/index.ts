import { basename } from 'node:path'
import { caller } from '@belay/caller'
import { type Ask, ask, type Call, type Effect, executorOf, isChange, targetOf } from '@belay/hooks'
import type {} from '@belay/session'
import type { Context } from 'cordis'
import { isEnvFile, isFolder, mayBeSecret, secretAt, storePaths } from './files.ts'
import { KnownValues } from './known-values.ts'
import { maskFoundSettings, maskShapes } from './shapes.ts'
import { candidateFiles, settingsIn } from './workspace-secrets.ts'
import { refuseWriteBack } from './write-back.ts'

declare module 'cordis' {
  interface Context {
    /** Masks secrets in text that is no call's result. */
    secrets: {
      /** Has the session's masks take in the secret values that this version of a file holds. */
      learn(path: string, text: string): void
    }
  }
}

export const name = 'guard-secrets'
export const inject = ['hooks', 'session', 'workspace']

/** Between commands, the workspace's secret files are read again at most this often. */
const FRESH_MS = 2000

export function apply(ctx: Context): void {
  const { hooks, session, workspace } = ctx
  const stores = storePaths(caller().home, workspace.root)
  const ofEnvironment = new KnownValues()
  const ofFiles = new KnownValues()
  ofEnvironment.learn(Object.entries(caller().env))

  const secretOf = (effect: Effect, call: Call): string | undefined => {
    if (effect.kind !== 'read' && effect.kind !== 'search') return undefined
    const what = secretAt(effect.path, stores) ?? secretAt(targetOf(effect), stores)
    if (!what || effect.kind === 'read') return what
    // In a shell, the search of a single file is `ls` or `stat`, which show no content.
    return (call.footprint.some(isExec) ? isFolder(effect.path) : !executorOf(call).concealsSecrets) ? what : undefined
  }
  const askForSecrets = (call: Call): Ask | undefined => {
    const secrets = call.footprint.flatMap((effect) => {
      const what = secretOf(effect, call)
      return what && 'path' in effect ? [{ effect, words: `${workspace.display(effect.path)}, ${what}` }] : []
    })
    const reason = `This reads ${[...new Set(secrets.map(({ words }) => words))].slice(0, 5).join('; ')}.`
    return secrets.length > 0
      ? ask(
          'secret',
          reason,
          secrets.map(({ effect }) => effect),
        )
      : undefined
  }
  const learnFrom = (paths: string[]): void => {
    for (const path of paths) if (mayBeSecret(basename(path)) && secretAt(path, stores)) ofFiles.learn(settingsIn(path))
  }
  let freshUntil = 0
  const maskAlways = (text: string): string => maskShapes(ofEnvironment.mask(text))
  function maskAll(text: string): string {
    if (Date.now() >= freshUntil) {
      learnFrom(candidateFiles(session.store))
      freshUntil = Date.now() + FRESH_MS
    }
    return maskFoundSettings(ofFiles.mask(maskAlways(text)), isEnvFile)
  }

  hooks.register({
    name: 'secrets',
    phase: 'check',
    order: 500,
    before(call) {
      // The call may move or rewrite such a file, and then show what it held.
      learnFrom(call.footprint.filter(isChange).map(({ path }) => path))
      return refuseWriteBack(call) ?? askForSecrets(call)
    },
  })
  hooks.register({
    name: 'secrets',
    phase: 'review',
    order: 400,
    masks: true,
    after(call) {
      // Any program may print what it has loaded from the project's `.env`.
      if (call.footprint.some(isExec)) freshUntil = 0
      const allowed = call.footprint.flatMap((effect) =>
        secretOf(effect, call) && 'path' in effect ? effect.path : [],
      )
      learnFrom(allowed)
      // Whoever allowed reading a file of settings meant its values to be seen. The log still does not get them.
      return { mask: allowed.length > 0 ? maskAlways : maskAll }
    },
  })
  ctx.provide('secrets', { learn: (path, text) => ofFiles.learn(settingsIn(path, text)) } satisfies Context['secrets'])
  ctx.effect(() => session.mask(maskAll))
  ctx.effect(() => workspace.conceal((path) => secretAt(path, stores) !== undefined))
}

const isExec = ({ kind }: Effect): boolean => kind === 'exec'
