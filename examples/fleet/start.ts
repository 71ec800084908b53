import { startFleet } from './fleet.ts'
import { TASKS } from './scripted.ts'

const fleet = await startFleet()
await Promise.all(
  TASKS.map(async (task) => {
    const result = await fleet.run(task, (question) => {
      console.log(`${task.id} asks, and is allowed: ${question}`)
      return true
    })
    console.log(`${task.id}: ${result}`)
  }),
)
await fleet.stop()
console.log(`Look at one: BELAY_HOME=${fleet.folder}/state belay review --workspace ${fleet.folder}/worktrees/task-7`)
