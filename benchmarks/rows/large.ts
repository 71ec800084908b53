// What a small change to a large file costs.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { interleave, run } from '../measure.ts'
import type { Cost, Result } from '../report.ts'
import { folder } from '../scratch.ts'
import { belay, shell } from './scale.ts'

const MB = 2 ** 20
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0

const sql = (statement: string): string =>
  `python3 -c "import sqlite3; sqlite3.connect('app.db').executescript('${statement}')"`

async function database(rows: number): Promise<string> {
  const workspace = folder('project')
  const fill = `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${rows}) insert into t select randomblob(8), randomblob(980) from n`
  await run(['sh', '-c', sql(`create table t(k, v); create index by_k on t(k); ${fill}`)], workspace)
  await shell(workspace, 'large', 'touch first.txt')
  return workspace
}

export async function largeDatabase(): Promise<Result[]> {
  const state = folder('state')
  process.env.BELAY_HOME = state
  const stored = async (): Promise<number> =>
    Number.parseInt((await run(['du', '-sk', state], state)).stdout, 10) / 1024
  const side = (workspace: string) => async (round: number) => {
    const before = await stored()
    const { ms } = await shell(workspace, `row-${round}`, sql('insert into t values (randomblob(8), randomblob(980))'))
    return { ms, megabytes: (await stored()) - before }
  }
  const workspace = await database(42_500)
  assert(statSync(join(workspace, 'app.db')).size >= 42 * MB)
  const [large, small] = await interleave({ rounds: 15, warmUp: 1 }, side(workspace), side(await database(1)))
  delete process.env.BELAY_HOME
  const times = (costs: Cost[]): number[] => costs.map(({ ms }) => ms)
  const peer = times(small)
  const work = 'a call that inserts one row into a 42 MB database'
  return [
    // The target is 300 ms more.
    {
      kind: 'race',
      work,
      belay: times(large),
      against: 'in an empty one',
      peer,
      atMost: Number((1 + 300 / median(peer)).toFixed(2)),
    },
    {
      kind: 'size',
      work: 'the most that one such call adds to the store',
      megabytes: Math.max(...large.map(({ megabytes }) => megabytes)),
      atMost: 1,
    },
  ]
}

export async function largeFile(): Promise<Result[]> {
  const side = (megabytes: number) => async (): Promise<Cost> => {
    const workspace = folder('project')
    await run(['sh', '-c', `head -c ${megabytes * MB} /dev/urandom > large`], workspace)
    const removal = await shell(workspace, 'large', 'rm large')
    const undo = await belay(workspace, 'undo')
    assert.equal(statSync(join(workspace, 'large')).size, megabytes * MB)
    await run(['rm', 'large'], workspace)
    return { ms: removal.ms + undo.ms, megabytes: Math.max(removal.megabytes, undo.megabytes) }
  }
  const [small, large] = await interleave({ rounds: 3, warmUp: 0 }, side(50), side(500))
  return [{ kind: 'growth', work: '`rm` and its undo, a file of 50 and 500 MB', small, large }]
}
