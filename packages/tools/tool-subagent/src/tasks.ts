import type { Session } from '@belay/session'
import { isRunning, processToken, type StateFile } from '@belay/state'

export interface Task {
  id: string
  description: string
  /** The tool that started it. */
  tool: string
  parent?: string
  /** 1 for a child of the session's own agent. */
  depth: number
  /** The process that is running it. */
  process?: string
}

const LISTED = 20

/** The subagents of a session. They are stored, so that a resumed session can continue them. */
export class Tasks {
  private readonly state: StateFile<Task[]>

  constructor(session: Session) {
    this.state = session.state<Task[]>('subagents', 1, () => [])
  }

  depthOf(agent: string | undefined): number {
    return agent === undefined ? 0 : (this.state.get().find(({ id }) => id === agent)?.depth ?? 1)
  }

  /** Records a new task as running, and returns its id. */
  start(task: Omit<Task, 'id' | 'process'>): string {
    const tasks = this.state.update((all) => [...all, { ...task, id: idOf(all.length + 1), process: processToken() }])
    return idOf(tasks.length)
  }

  /** Records a finished task as running again. Only the agent that started it may, and with the same tool. */
  resume(id: string, { tool, parent }: Pick<Task, 'tool' | 'parent'>): string {
    this.state.update((all) => {
      const own = all.filter((task) => task.parent === parent)
      const task = own.find((task) => task.id === id)
      if (!task) {
        const known = own.slice(-LISTED).map((task) => `${task.id} (${task.description})`)
        const list = known.length ? `Yours are: ${known.join(', ')}.` : 'You have started none.'
        throw new Error(`There is no subagent "${id}". ${list} Leave task_id out to start a new one.`)
      }
      if (task.tool !== tool) throw new Error(`${id} was started by the ${task.tool} tool. Continue it with that.`)
      if (task.process && isRunning(task.process)) {
        throw new Error(`${id} is still running. Wait for its answer, or leave task_id out to start another.`)
      }
      task.process = processToken()
      return all
    })
    return id
  }

  finish(id: string): void {
    this.state.update((all) => all.map((task) => (task.id === id ? { ...task, process: undefined } : task)))
  }
}

function idOf(number: number): string {
  return `agent-${number}`
}
