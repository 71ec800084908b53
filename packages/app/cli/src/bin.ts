#!/usr/bin/env node
// The `belay` command. A hook that the daemon answers loads nothing but this file.
import { forwardHook, type Handover } from './hook/forward.ts'

const argv = process.argv.slice(2)
const run = async (handover?: Handover): Promise<void> => (await import('./process.ts')).run(argv, handover)

void (argv[0] === 'hook' ? forwardHook(argv, run) : run())
