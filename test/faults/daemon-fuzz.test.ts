import { once } from 'node:events'
import { mkdirSync } from 'node:fs'
import { connect, createServer } from 'node:net'
import { dirname } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import fc from 'fast-check'
import { expect } from '#test'
import { test } from '../../packages/app/daemon/test/scene.ts'
import { CRASH, forAll, PATIENCE, reshaped } from './seed.ts'

/** The request that a real hook sends, as heard by a stand-in on the daemon's socket. */
async function overhear(host, command: string) {
  const { socket } = host.address()
  mkdirSync(dirname(socket), { recursive: true, mode: 0o700 })
  const server = createServer().listen(socket)
  const hook = host.before(command)
  const [client] = await once(server, 'connection')
  const [line] = await once(createInterface(client), 'line')
  client.end('\n{"type":"output","stdout":"","stderr":"","status":0}\n')
  await Promise.all([hook, once(server.close(), 'close')])
  return JSON.parse(line)
}

const ODD = fc.oneof(
  fc.constantFrom(undefined, null, '', 'x', '\0', '--help', '/dev/null', -1, 1e300, [], {}, [''], { toString: 1 }),
  fc.jsonValue({ maxDepth: 2 }),
)

test(
  'a broken request gets a reply, lets no push through, and leaves the daemon running',
  PATIENCE,
  async ({ host }) => {
    // Another build retires the daemon by design, and another environment could name a real home.
    const { build, env, ...rest } = await overhear(host, 'git push')
    await host.before('ls')
    const { pid } = await host.status()
    const replies = new Set()
    await forAll(fc.tuple(reshaped(rest, ODD), fc.option(fc.nat(300), { freq: 2 })), 80, async ([broken, cut]) => {
      const started = broken.started === rest.started ? Date.now() : broken.started
      const line = JSON.stringify({ ...broken, started, build, env })
      const socket = connect(host.address().socket)
      socket.write(`${cut ? line.slice(0, cut) : line}\n`)
      const said = await text(socket)
      expect(said).not.toMatch(CRASH)
      const { type, status, stdout } = JSON.parse(said)
      if (status === 0 && !broken.argv.includes('--help')) expect(stdout).toMatch(/"(ask|deny)"/)
      replies.add(type)
    })
    expect([...replies]).toEqual(expect.arrayContaining(['refused', 'output']))
    expect((await host.status()).pid).toBe(pid)
  },
)
