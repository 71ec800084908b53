// Writes docs/tool-catalog.md by booting each tool package: a schema is only known once its code has run.

import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { errorMessage } from '@belay/errors'
import { Hooks } from '@belay/hooks'
import { BUILTINS, mount } from '@belay/runtime'
import * as session from '@belay/session'
import { Subagents } from '@belay/subagents'
import { SystemPrompt } from '@belay/system-prompt'
import { ToolRegistry, type ToolSchema } from '@belay/tools'
import { Context, Inject, type Plugin } from 'cordis'
import { assertNone, main, page } from './gates/gate.ts'
import { code, fence, prose } from './gates/markdown.ts'
import { fromRuntime, inScratch } from './gates/scratch.ts'
import { find, ROOT } from './root.ts'

/** How to boot a package. A service that it injects is mounted for it, if a built-in plugin has that name. */
export interface Recipe {
  /** The plugins that provide its other services. */
  seams?: Plugin[]
  /** Says why it registers no tool until it is configured. */
  runtimeOnly?: string
  /** What else the reader should know, such as the aliases that its settings can add. */
  note?: string
}

/** Every tool package, in the order of the page. */
export const TOOL_PACKAGES: Readonly<Record<string, Recipe>> = {
  'tool-fs': {},
  'tool-patch': {},
  'tool-search': {},
  'tool-bash': {},
  'tool-todo': {},
  'tool-safe-delete': {},
  'tool-subagent': {
    seams: [Subagents],
    note: 'It can be loaded again under another `toolName`, such as `subagent_fork`. Such aliases are not listed here.',
  },
  'tool-mcp': { runtimeOnly: 'Its tools are those of the configured servers, named `mcp__<server>__<tool>`.' },
  'tool-plugin': {},
}

const MANIFEST = 'TOOL_PACKAGES in scripts/gen-tool-catalog.ts'
const toolFolders = (): string[] => find('packages/*/tool-*', { onlyDirectories: true })

export function assertManifestComplete(manifest = TOOL_PACKAGES, folders = toolFolders()): void {
  const names = folders.map((folder) => basename(folder))
  assertNone([
    ...folders
      .filter((folder) => !Object.hasOwn(manifest, basename(folder)))
      .map((folder) => `${folder} has no boot recipe. Add '${basename(folder)}': {} to ${MANIFEST}.`),
    ...Object.keys(manifest)
      .filter((name) => !names.includes(name))
      .map((name) => `${name} has a boot recipe, but no package. Remove it from ${MANIFEST}.`),
  ])
}

/** The tools that `plugin` registers in a fresh context, on its default settings. */
export async function bootTools(name: string, plugin: Plugin, recipe: Recipe): Promise<ToolSchema[]> {
  const tools = await inScratch(async (store) => {
    const ctx = new Context()
    ctx.provide('setup', { files: [], whereSet: () => undefined, warn: console.error })
    const stopSeams = await mount(ctx, [
      { key: 'session', plugin: session, settings: { store, id: 'catalog' } },
      { key: 'system-prompt', plugin: SystemPrompt },
      { key: 'hooks', plugin: Hooks },
      { key: 'tools', plugin: ToolRegistry },
      ...(await seamsOf(plugin, recipe)),
    ])
    try {
      const others = ctx.tools.schemas().map((tool) => tool.name)
      const stop = await mount(ctx, [{ key: name, plugin, settings: {} }])
      const own = ctx.tools.schemas().filter((tool) => !others.includes(tool.name))
      await stop()
      return own
    } finally {
      await stopSeams()
    }
  }).catch((error: unknown) => {
    throw new Error(`${name} did not boot from its recipe (see ${MANIFEST}). ${errorMessage(error)}`)
  })
  if (tools.length > 0 || recipe.runtimeOnly) return tools
  throw new Error(`${name} registers no tool. If its tools exist only at run time, set runtimeOnly in ${MANIFEST}.`)
}

async function seamsOf(plugin: Plugin, { seams = [] }: Recipe): Promise<Parameters<typeof mount>[1]> {
  const injected = ({ inject }: Plugin): string[] => Object.keys(Inject.resolve(inject))
  const keys = new Set([plugin, ...seams].flatMap(injected))
  const mounts = seams.map((seam) => ({ key: seam.name ?? 'in the recipe', plugin: seam, settings: {} }))
  for (const key of keys) {
    const seam = await BUILTINS[key]?.load()
    if (!seam) continue
    mounts.push({ key, plugin: seam, settings: {} })
    for (const service of injected(seam)) keys.add(service)
  }
  return mounts
}

/** Fails if a new user's runtime has a tool that is not among `listed`. */
export async function assertCoversRuntime(listed: ToolSchema[]): Promise<void> {
  const missing = await fromRuntime(({ ctx }) =>
    ctx.tools.schemas().filter((tool) => !listed.some(({ name }) => name === tool.name)),
  )
  assertNone(
    missing.map(({ name }) => `The default runtime has the tool ${name}, but no package of ${MANIFEST} registers it.`),
  )
}

async function render(): Promise<string[]> {
  const folders = toolFolders()
  assertManifestComplete(TOOL_PACKAGES, folders)
  const blocks = ['# Tool catalog', 'Each shipped tool as the model sees it, on the default settings of its package.']
  const listed: ToolSchema[] = []
  for (const [name, recipe] of Object.entries(TOOL_PACKAGES)) {
    const folder = folders.find((path) => basename(path) === name) ?? name
    const tools = await bootTools(name, await import(pathToFileURL(join(ROOT, folder, 'src/index.ts')).href), recipe)
    const optIn = BUILTINS[name]?.optIn && 'Off unless it is listed under `plugins` in `belay.yml`.'
    blocks.push(`## ${name}`, [optIn, recipe.runtimeOnly, recipe.note].filter(Boolean).join(' '))
    for (const tool of tools) {
      const parameters = JSON.stringify(tool.parameters, null, 2)
      blocks.push(`### ${code(tool.name)}`, prose(tool.description), fence('json', parameters))
    }
    listed.push(...tools)
  }
  await assertCoversRuntime(listed)
  return blocks
}

export const toolCatalog = page('docs/tool-catalog.md', render, 'npm run gen-tool-catalog')

await main(import.meta, [toolCatalog])
