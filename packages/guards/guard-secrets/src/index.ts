import { readdirSync } from 'node:fs'
import { basename, join } from 'node:path'
import { parseEnv } from 'node:util'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import { type Ask, ask, type Call, type Effect, executorOf, targetOf } from '@belay/hooks'
import type {} from '@belay/session'
import type { Context } from 'cordis'
import { isEnvFile, isFolder, secretAt, smallText, storePaths } from './files.ts'
import { KnownValues, maskFoundSettings, maskShapes } from './masks.ts'
import { refuseWriteBack } from './write-back.ts'

declare module 'cordis' {
  interface Context {
    /** Masks secrets in text that is no call's result. */
    secrets: {
      /** Has the session's masks take in the values of the project's `.env` files, as they are now. */
      refresh(): void
    }
  }
}

export const name = 'guard-secrets'
export const inject = ['hooks', 'session', 'workspace']

export function apply(ctx: Context): void {
  const { hooks, session, workspace } = ctx
  const stores = storePaths(caller().home, workspace.root)
  const ofEnvironment = new KnownValues()
  const ofEnvFiles = new KnownValues()
  ofEnvironment.learn(caller().env)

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
    for (const path of paths.filter((one) => isEnvFile(basename(one)))) {
      ofEnvFiles.learn(parseEnv(smallText(path) ?? '') as Record<string, string>)
    }
  }
  const refresh = (): void => learnFrom(namesIn(workspace.root).map((file) => join(workspace.root, file)))
  const maskAlways = (text: string): string => maskShapes(ofEnvironment.mask(text))
  const maskAll = (text: string): string => maskFoundSettings(ofEnvFiles.mask(maskAlways(text)), isEnvFile)

  hooks.register({
    name: 'secrets',
    phase: 'check',
    order: 500,
    before: (call) => refuseWriteBack(call) ?? askForSecrets(call),
  })
  hooks.register({
    name: 'secrets',
    phase: 'review',
    order: 400,
    masks: true,
    after(call) {
      // Any program may print what it has loaded from the project's `.env`.
      if (call.footprint.some(isExec)) refresh()
      const allowed = call.footprint.flatMap((effect) =>
        secretOf(effect, call) && 'path' in effect ? effect.path : [],
      )
      learnFrom(allowed)
      // Whoever allowed reading a file of settings meant its values to be seen. The log still does not get them.
      return { mask: allowed.length > 0 ? maskAlways : maskAll }
    },
  })
  ctx.provide('secrets', { refresh })
  ctx.effect(() => session.mask(maskAll))
  ctx.effect(() => workspace.conceal((path) => secretAt(path, stores) !== undefined))
}

const isExec = ({ kind }: Effect): boolean => kind === 'exec'

function namesIn(folder: string): string[] {
  return attempt(() => readdirSync(folder)) ?? []
}
