import * as fs from 'node:fs'
import { basename } from 'node:path'
import fc from 'fast-check'
import { Belay, expect, Project, test } from '#test'
import { LONG } from '#test/long'
import { send } from './events.ts'

const FILES = ['a', 'b', 'd/c']
/** Each writer has a line of its own in every file, far enough from the others for a merge. */
const WRITERS = ['person', 'A', 'B']
const GAP = '\n.\n.\n.\n'

const file = fc.constantFrom(...FILES)
const agent = fc.constantFrom('A', 'B')
const selection = fc.constantFrom(
  [],
  [],
  ['--all'],
  ['--session', 'A'],
  ['--session', 'B'],
  ['--last-turn'],
  ['--since', '2'],
  ['--force'],
  ['2'],
)
const action = fc.oneof(
  // Each of these takes the agent's call one stage on: announced, half written, written, ended.
  {
    weight: 12,
    arbitrary: fc.record({
      type: fc.constant('advance'),
      agent,
      file,
      named: fc.boolean(),
      deletes: fc.constantFrom(false, false, true),
    }),
  },
  { weight: 4, arbitrary: fc.record({ type: fc.constant('save'), file }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('log') }) },
  { weight: 2, arbitrary: fc.record({ type: fc.constant('undo'), selection, redone: fc.boolean() }) },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('redo') }) },
)

/** A workspace with all who write in it, and every state that its files have had. */
class Day {
  readonly belay: Belay
  undone = 0
  private count = 0
  private readonly had = new Map<string, Set<string>>()
  private readonly calls = new Map<string, AsyncGenerator>()
  private readonly log: number

  constructor(readonly project: Project) {
    this.belay = new Belay(project)
    project.commit({ ...Object.fromEntries(FILES.map((name) => [name, WRITERS.join(GAP)])), 'dev.log': '' })
    this.log = fs.openSync(project.path('dev.log'), 'a')
    this.observe()
  }

  read = (name: string): string | undefined => (this.project.exists(name) ? this.project.read(name) : undefined)

  /** A host's session stays with the workspace that it began in, so each day has its own. */
  session = (agent: string): string => `${agent}-${basename(this.project.root)}`

  observe(): void {
    for (const name of [...FILES, 'dev.log']) this.had.set(name, (this.had.get(name) ?? new Set()).add(this.read(name)))
  }

  edited(name: string, writer: string): string {
    const lines = (this.read(name) || WRITERS.join(GAP)).split(GAP)
    return lines.with(WRITERS.indexOf(writer), `${writer} ${this.count++}`).join(GAP)
  }

  saves = (): string[] =>
    FILES.flatMap(
      (name) =>
        this.read(name)
          ?.match(/person \d+/g)
          ?.map((line) => `${name}:${line}`) ?? [],
    )

  async *call({ agent, file, named, deletes }) {
    const command = !named ? `./run-${this.count++}` : deletes ? `rm -f ${file}` : `./gen-${this.count++} > ${file}`
    const call = {
      session_id: this.session(agent),
      cwd: this.project.root,
      tool_name: 'Bash',
      tool_input: { command },
      tool_use_id: `${this.count++}`,
    }
    yield await send(this.belay, 'claude', { ...call, hook_event_name: 'PreToolUse' })
    const content = this.edited(file, agent)
    if (deletes) fs.rmSync(this.project.path(file), { force: true })
    else {
      if (named) yield this.project.write({ [file]: '' })
      this.project.write({ [file]: content })
    }
    yield
    await send(this.belay, 'claude', { ...call, hook_event_name: 'PostToolUse', tool_response: {} })
  }

  async take(action): Promise<void> {
    if (action.type === 'save') this.project.write({ [action.file]: this.edited(action.file, 'person') })
    if (action.type === 'log') fs.writeSync(this.log, `request ${this.count++}\n`)
    if (action.type === 'advance') {
      if (!this.calls.has(action.agent)) this.calls.set(action.agent, this.call(action))
      if ((await this.calls.get(action.agent).next()).done) this.calls.delete(action.agent)
    }
    if (action.type === 'redo') await this.reverse('redo', 'undo', [], false)
    if (action.type === 'undo') await this.reverse('undo', 'redo', action.selection, action.redone)
    this.observe()
  }

  async reverse(command: string, opposite: string, flags: string[], redone: boolean): Promise<void> {
    const [before, saves] = [this.project.tree(), this.saves()]
    const { code, stdout, stderr } = await this.belay.cli(
      command,
      ...flags.map((flag) => (WRITERS.includes(flag) ? this.session(flag) : flag)),
    )
    if (code !== 0) return expect(this.project.tree(), stderr).toEqual(before)
    this.undone++
    for (const [name, states] of this.had) {
      const now = this.read(name)
      const isMerge =
        now?.split(GAP).length === 3 &&
        now.split(GAP).every((line, at) => [...states].some((state) => state?.split(GAP)[at] === line))
      expect(states.has(now) || isMerge, `${name} was never ${JSON.stringify(now)}`).toBe(true)
    }
    if (!flags.includes('--all') && command === 'undo') expect(this.project.tree()['dev.log']).toBe(before['dev.log'])
    const taken = saves.filter((save) => !this.saves().includes(save))
    for (const save of taken) expect(stdout).toMatch(new RegExp(`^ {2}\\w+ +${save.split(':')[0]}\\b`, 'm'))
    if (command === 'redo' || (taken.length === 0 && !redone)) return
    const back = await this.belay.cli(opposite)
    expect(this.project.tree(), back.stderr).toEqual(before)
  }

  async end(): Promise<void> {
    for (const call of this.calls.values()) for await (const _ of call) this.observe()
    this.observe()
    for (const session of ['A', 'B']) await this.reverse('undo', 'redo', ['--session', session], false)
    fs.closeSync(this.log)
  }
}

test("two agents, a server and a person write at once, and no undo loses the person's save or invents a state", async ({
  project,
}) => {
  let [runs, undone] = [0, 0]
  const property = fc.asyncProperty(
    fc.array(action, { minLength: 20, maxLength: 45, size: 'max' }),
    async (actions) => {
      const day = new Day(new Project(project.path(`run-${runs++}`)))
      for (const one of actions) await day.take(one)
      await day.end()
      undone += day.undone
    },
  )
  await fc.assert(property, {
    seed: Number(process.env.BELAY_TEST_SEED ?? 16),
    numRuns: Number(process.env.BELAY_TEST_RUNS ?? (LONG ? 25 : 8)),
    includeErrorInReport: true,
  })
  expect(undone).toBeGreaterThan(runs)
}, 1_800_000)
