import type { Command } from '../command.ts'

interface Entry {
  summary: string
  /** A command loads only when it is run. */
  load(): Promise<{ command: Command }>
}

/** Every command, in the order of `belay --help`. */
export const COMMANDS: Readonly<Record<string, Entry>> = {
  '': { summary: 'talk with the agent in this terminal', load: () => import('./interactive.ts') },
  run: { summary: 'have the agent do one task', load: () => import('./run.ts') },
  call: { summary: 'take one tool call through the guards', load: () => import('./call.ts') },
  exec: { summary: 'run a command confined and undoable, in this terminal', load: () => import('./exec.ts') },
  check: { summary: 'show the verdict that a call would get, without running it', load: () => import('./check.ts') },
  tools: { summary: 'list the tools as the model sees them', load: () => import('./tools.ts') },
  status: {
    summary: 'show what protects this workspace, its latest steps and open questions',
    load: () => import('./status.ts'),
  },
  review: { summary: 'see what the agent did in a browser, and take back any part', load: () => import('./review.ts') },
  log: { summary: 'show what sessions did, step by step', load: () => import('./log.ts') },
  mcp: { summary: 'serve the guarded tools to an MCP client', load: () => import('./mcp.ts') },
  acp: { summary: 'be the agent of an editor, over the Agent Client Protocol', load: () => import('./acp.ts') },
  supervise: { summary: 'run another ACP agent, and review what it asks for', load: () => import('./supervise.ts') },
  diff: { summary: 'show what a session changed', load: () => import('./diff.ts') },
  undo: { summary: 'take back what an agent changed, shell commands included', load: () => import('./undo.ts') },
  redo: { summary: 'take back an undo', load: () => import('./redo.ts') },
  gc: { summary: 'prune old steps, sessions and stores now', load: () => import('./gc.ts') },
  budget: { summary: 'show the change against its budget', load: () => import('./budget.ts') },
  install: { summary: 'add the guards and undo to another coding agent', load: () => import('./install.ts') },
  uninstall: { summary: 'take them out of that agent again', load: () => import('./uninstall.ts') },
  hook: { summary: "answer one of that agent's events", load: () => import('./hook.ts') },
  daemon: {
    summary: "show or stop the process that answers this workspace's hooks",
    load: () => import('./daemon.ts'),
  },
  grants: { summary: 'list, allow and revoke remembered answers and open requests', load: () => import('./grants.ts') },
  init: { summary: 'write a belay.yml in the workspace', load: () => import('./init.ts') },
  trust: { summary: "accept the workspace's belay.yml as it now is", load: () => import('./trust.ts') },
  doctor: { summary: 'check the set-up', load: () => import('./doctor.ts') },
}
