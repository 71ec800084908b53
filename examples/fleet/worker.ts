// One worker. It takes new tasks from the fleet's queue, and goes on with those of its machine.
import { join } from 'node:path'
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker'
import { machineQueue, place, undo, work } from './activities.ts'

Runtime.install({ logger: new DefaultLogger('ERROR') })
const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS })
const workers = await Promise.all([
  Worker.create({
    connection,
    taskQueue: 'fleet',
    workflowsPath: join(import.meta.dirname, 'workflow.ts'),
    activities: { place },
    maxConcurrentActivityTaskExecutions: 1,
  }),
  Worker.create({
    connection,
    taskQueue: machineQueue(),
    activities: { work, undo },
    maxConcurrentActivityTaskExecutions: 3,
  }),
])
await Promise.all(workers.map((worker) => worker.run()))
await connection.close()
