import { join } from 'node:path'
import type { Awaitable, Call } from '@belay/hooks'
import type { Confined, Launch } from '@belay/sandbox'
import type { Context } from 'cordis'
import Schema from 'schemastery'
import { type Command, Shell } from './shell.ts'

export type { Attached } from './attached.ts'
export type { Exit, Job, Report } from './job.ts'
export type { Lent } from './lent.ts'
export { endOf } from './lent.ts'
export type { Excerpt } from './output.ts'
export { Reaper } from './reaper.ts'
export type { Command, Run, Shell, Task } from './shell.ts'
export { Subprocess } from './subprocess.ts'

declare module 'cordis' {
  interface Context {
    /** Runs shell commands, and keeps those that go on in the background. */
    shell: Shell
  }
  interface Events {
    /** An allowed command is about to start. The first answer takes its place, and the sandbox then goes around that. If a listener throws, nothing runs. */
    'shell/launch'(launch: Launch, call: Call): Awaitable<Confined | undefined>
    /** The last process of a background task has ended. `callId` is the call that started it. */
    'shell/task-end'(callId: string): void | Promise<void>
  }
}

export const name = 'shell'
export const inject = ['session']

export interface Config {
  passEnv: string[]
}

export const Config: Schema<Config> = Schema.object({
  passEnv: Schema.array(Schema.string())
    .default([])
    .description('Environment variables that commands get unchanged, even though they hold a secret.'),
})

export function apply(ctx: Context, { passEnv }: Config): void {
  const shell = new Shell({
    passEnv,
    spillFolder: join(ctx.session.folder, 'output'),
    confine: (launch, command) => confine(ctx, launch, command),
    onTaskEnd: (task) => ctx.parallel('shell/task-end', task.command.call.id),
  })
  ctx.effect(() => () => shell.close())
  ctx.provide('shell', shell)
}

/** Lets plugins adjust a launch, and then applies the sandbox. */
async function confine(ctx: Context, plain: Launch, { call, ask }: Command): Promise<Confined> {
  // They are copied first, so that no listener can widen them.
  const [confinement, approved] = [structuredClone(call.confinement), [...call.approved]]
  const adjusted: Confined = (await ctx.serial('shell/launch', plain, call)) ?? plain
  try {
    const confined = await ctx.get('sandbox')?.confine(adjusted, { ...call, confinement, approved }, ask)
    if (!confined && confinement !== 'none' && confinement?.required) {
      throw new Error(
        'The command did not run, because the sandbox that was to contain it is gone. Make the call again.',
      )
    }
    return {
      ...(confined ?? adjusted),
      explain: (...failure) => adjusted.explain?.(...failure) ?? confined?.explain?.(...failure),
      isServing: confined?.isServing,
      release() {
        confined?.release?.()
        adjusted.release?.()
      },
    }
  } catch (error) {
    adjusted.release?.()
    throw error
  }
}
