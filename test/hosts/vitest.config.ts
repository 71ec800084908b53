import { join } from 'node:path'
import { defineConfig } from 'vitest/config'
import base from '../../vitest.config.ts'

export default defineConfig({
  ...base,
  root: join(import.meta.dirname, '../..'),
  // The hosts are heavy, so one runs at a time.
  test: { ...base.test, include: ['test/hosts/*.host.ts'], maxWorkers: 1, testTimeout: 600_000 },
})
