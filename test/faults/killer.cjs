// Loaded before the command. It counts the moments at which a path that matches KILL_IN is about to change, and at
// number KILL_AT it sends its own process SIGKILL. Half way through each write is such a moment too.
const fs = require('node:fs')

const { openSync, writeSync } = fs
const paths = new Map()
let count = 0

function moment(call, path, first = () => {}) {
  if (!new RegExp(process.env.KILL_IN).test(path)) return
  const here = count++ === Number(process.env.KILL_AT)
  if (here || process.env.KILL_AT === 'never') writeSync(2, `moment ${JSON.stringify({ call, path: String(path) })}\n`)
  if (!here) return
  first()
  process.kill(process.pid, 'SIGKILL')
}

/** For each call, which of its arguments is what changes. */
const CALLS = {
  chmod: 0,
  fchmod: 0,
  ftruncate: 0,
  link: 1,
  mkdir: 0,
  rename: 1,
  rm: 0,
  rmdir: 0,
  symlink: 1,
  unlink: 0,
}
let inside = false
for (const [call, index] of Object.entries(CALLS)) {
  const real = fs[`${call}Sync`]
  fs[`${call}Sync`] = (...args) => {
    // Node builds `rm` from other calls.
    if (inside) return real(...args)
    moment(call, paths.get(args[index]) ?? args[index])
    inside = true
    try {
      return real(...args)
    } finally {
      inside = false
    }
  }
}

fs.openSync = (path, flags, mode) => {
  const writes = /[wa+]/.test(flags)
  if (writes) moment('open', path)
  const fd = openSync(path, flags, mode)
  paths.set(fd, writes ? path : undefined)
  return fd
}

fs.writeSync = (fd, data, ...rest) => {
  if (paths.get(fd)) {
    const [from = 0, length = Buffer.byteLength(data) - from, position] = typeof data === 'string' ? [] : rest
    moment('write', paths.get(fd))
    moment('half a write', paths.get(fd), () => writeSync(fd, Buffer.from(data), from, length >> 1, position))
  }
  return writeSync(fd, data, ...rest)
}

// Node's own does the same three calls, but out of reach.
fs.writeFileSync = (file, data, { flag = 'w', mode } = {}) => {
  const fd = typeof file === 'number' ? file : fs.openSync(file, flag, mode)
  try {
    fs.writeSync(fd, Buffer.from(data))
  } finally {
    if (fd !== file) fs.closeSync(fd)
  }
}
