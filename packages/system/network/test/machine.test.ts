import { expect, test } from '#test'
import { machineLoopback } from '../src/machine.ts'

// What the programs of macOS print is injected.
test("on macOS, every listener but the workspace's own is a service", async () => {
  const row = (family, address) => `${family}       0      0  ${address}         *.*                    LISTEN`
  const run = async (program, args) =>
    ({
      '/usr/sbin/netstat': [
        row('tcp4', '127.0.0.1.5432'),
        row('tcp46', '*.3000'),
        row('tcp6', '::1.631'),
        row('tcp4', `127.0.0.1.${loopback.proxyPort}`),
      ].join('\n'),
      '/usr/sbin/lsof': 'p10\ncpostgres\nf7\nn127.0.0.1:5432\np20\ncnode\nf21\nn*:3000\n',
      '/bin/ps': args.at(-1) === '20' ? 'node server.js BELAY_NETWORK=mine1234' : 'postgres BELAY_NETWORK=other',
    })[program]
  const loopback = await machineLoopback({}, 'mine', run)
  expect(await loopback.ports()).toEqual({ served: [3000], services: [5432, 631] })
  expect(loopback.ownerOf(5432)).toBe('postgres, process 10')
  loopback.close()
})
