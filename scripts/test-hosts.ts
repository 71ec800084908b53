// Runs the built Belay inside the real hosts. Arguments go to vitest: `npm run test:hosts -- -t codex`.
import { join } from 'node:path'
import { inNamespace, installPrograms, installTarball } from '../test/hosts/programs.ts'
import { ROOT } from './root.ts'

if (process.platform !== 'linux' || process.arch !== 'x64') {
  console.error('These tests need network namespaces and the x64 builds of the hosts, so they run only on Linux x64.')
  process.exit(1)
}

installPrograms()
installTarball()
const vitest = [process.execPath, join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run']
process.exitCode = inNamespace([
  ...vitest,
  '--config',
  join(ROOT, 'test/hosts/vitest.config.ts'),
  ...process.argv.slice(2),
])
