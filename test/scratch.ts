import { mkdirSync } from 'node:fs'
import { join } from 'node:path'

/** Makes a home and a temporary folder under `root`, and returns the variables that point at them. */
export function scratchEnvironment(root: string): Record<string, string> {
  const home = join(root, 'home')
  const temporary = join(root, 'tmp')
  for (const folder of [home, temporary]) mkdirSync(folder, { recursive: true })
  return {
    HOME: home,
    TMPDIR: temporary,
    BELAY_HOME: join(home, '.local/state/belay'),
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_DATA_HOME: join(home, '.local/share'),
    XDG_STATE_HOME: join(home, '.local/state'),
    XDG_CACHE_HOME: join(home, '.cache'),
    // Only the tests of the sandbox need bubblewrap, and they set this back.
    BELAY_SANDBOX: 'external',
    // The tests of hooks run a second time with a daemon.
    BELAY_DAEMON: process.env.BELAY_TEST_DAEMON ?? '0',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Test',
    GIT_AUTHOR_EMAIL: 'test@example.invalid',
    GIT_COMMITTER_NAME: 'Test',
    GIT_COMMITTER_EMAIL: 'test@example.invalid',
  }
}
