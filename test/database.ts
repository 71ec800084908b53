import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'

/** Runs SQL on a real SQLite database, and returns the first value of the last statement. */
export function sql(file: string, ...statements: string[]): string {
  const code = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
for statement in sys.argv[2:]: row = db.execute(statement).fetchone()
print(row[0] if row else '')`
  return execFileSync('python3', ['-c', code, file, ...statements], { encoding: 'utf8' }).trim()
}

/** A database of about this many megabytes, with an index, whose rows do not compress. */
export function makeDatabase(file: string, megabytes: number, mode = 'delete'): void {
  sql(
    file,
    `pragma journal_mode=${mode}`,
    'create table t(id integer primary key, k blob, v blob)',
    'create index by_k on t(k)',
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${megabytes * 1000})
     insert into t(k, v) select randomblob(8), randomblob(980) from n`,
  )
}

/** Starts a process that has the database open and runs this Python, until the returned function is called. */
export async function startWriter(file: string, mode: string, python: string) {
  const code = `import sqlite3, sys, time, random
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute('pragma journal_mode=${mode}'); db.execute('pragma synchronous=off')
def change(rows=20):
    db.execute('update t set k = randomblob(8), v = randomblob(980) where id in (%s)' % ','.join(str(random.randrange(2000)) for _ in range(rows)))
def ready(): print(flush=True)
${python}`
  const child = spawn('python3', ['-c', code, file], { stdio: ['ignore', 'pipe', 'ignore'] })
  const closed = once(child, 'close')
  await once(child.stdout, 'data')
  return async () => {
    child.kill('SIGKILL')
    await closed
  }
}
