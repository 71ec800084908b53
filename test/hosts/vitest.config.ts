import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import { project } from '../../vitest.config.ts'

const base = project('hosts', ['test/hosts/*.host.ts'])

export default defineConfig({
  ...base,
  root: join(import.meta.dirname, '../..'),
  // The hosts are heavy, so one runs at a time.
  test: { ...base.test, maxWorkers: 1, testTimeout: 600_000 },
})
