import type { Context } from 'cordis'
import { editTool } from './edit.ts'
import { listTool } from './list.ts'
import { readTool } from './read.ts'
import { writeTool } from './write.ts'

export const name = 'tool-fs'
export const inject = ['tools', 'workspace']

export function apply(ctx: Context): void {
  const { tools, workspace } = ctx
  for (const tool of [readTool, writeTool, editTool, listTool]) tools.register(tool(workspace))
}
