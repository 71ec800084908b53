// Runs before every test file. Whatever a test does, it meets no real home folder, key or git setting.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'
import { scratchEnvironment } from './scratch.ts'

for (const name of Object.keys(process.env)) {
  if (
    /^(CLAUDECODE$|CODEX_|GEMINI_CLI$|COPILOT_CLI$|OPENCODE$|AI_AGENT$|OTEL_|OPENROUTER_|OLLAMA_|ANTHROPIC_|OPENAI_|GIT_|BELAY_(?!TEST_)|XDG_|NO_COLOR$|FORCE_COLOR$)/.test(
      name,
    )
  )
    delete process.env[name]
}

// Reading it triples the start of every Node process. Only the tests that install from the registry get it back.
const { NODE_EXTRA_CA_CERTS: authorities } = process.env
if (authorities) process.env.BELAY_TEST_CA_CERTS = authorities
delete process.env.NODE_EXTRA_CA_CERTS

const original = { ...process.env }
const root = realpathSync(mkdtempSync(join(tmpdir(), 'belay-')))
Object.assign(process.env, scratchEnvironment(root))

afterAll(() => {
  if (original.TMPDIR) process.env.TMPDIR = original.TMPDIR
  else delete process.env.TMPDIR
  rmSync(root, { recursive: true, force: true })
})
