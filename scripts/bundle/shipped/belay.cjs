#!/usr/bin/env node
// The `belay` command. It loads the bundle's chunks from V8's code cache, which spares parsing and compiling them.
const { isAscii } = require('node:buffer')
const { readFileSync } = require('node:fs')
const Module = require('node:module')
const { join } = require('node:path')
const { Script } = require('node:vm')

/** The build makes the cache for the Node that runs it. Any other Node compiles the source, which is only slower. */
function cached(name) {
  try {
    return readFileSync(join(__dirname, 'cache', `${process.version}-${process.arch}`, `${name}.bin`))
  } catch {
    return undefined
  }
}

/** Node takes milliseconds to load these, and many a command imports them without ever calling them. */
const SLOW = /^node:(child_process|crypto|https?|net|readline|worker_threads|zlib|(fs|stream|timers)\/\w+)$/

function loadOnFirstUse(name) {
  let exports
  const real = () => (exports ??= require(name))
  return new Proxy(
    {},
    {
      get: (_, key) => real()[key],
      has: (_, key) => key in real(),
      ownKeys: () => Reflect.ownKeys(real()),
      getOwnPropertyDescriptor: (_, key) =>
        Object.hasOwn(real(), key) ? { get: () => real()[key], enumerable: true, configurable: true } : undefined,
    },
  )
}

function load(name) {
  if (SLOW.test(name)) return loadOnFirstUse(name)
  if (!name.startsWith('./')) return require(name)
  const filename = join(__dirname, name)
  // Node's own table of modules, so that a plugin which imports `belay-agent` gets the chunks that are running.
  if (!require.cache[filename]) {
    const bytes = readFileSync(filename)
    const source = Module.wrap(bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8'))
    const script = new Script(source, { filename, cachedData: cached(name) })
    const chunk = Object.assign(new Module(filename), { filename, loaded: true })
    require.cache[filename] = chunk
    script.runInThisContext()(chunk.exports, chunkRequire, chunk, filename, __dirname)
  }
  return require.cache[filename].exports
}

const chunkRequire = Object.assign((name) => (name === './import.cjs' ? require(name) : load(name)), require)

load('./command.cjs')
