#!/usr/bin/env node
// The `belay` command. It loads the bundle's chunks from V8's code cache, which spares parsing and compiling them.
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
const SLOW = /^node:(child_process|crypto|fs\/promises|https?|net|readline|stream\/consumers|worker_threads|zlib)$/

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
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), { filename, cachedData: cached(name) })
    const chunk = Object.assign(new Module(filename), { filename, loaded: true })
    require.cache[filename] = chunk
    script.runInThisContext()(chunk.exports, chunkRequire, chunk, filename, __dirname)
  }
  return require.cache[filename].exports
}

const chunkRequire = Object.assign((name) => (name === './import.cjs' ? require(name) : load(name)), require)

load('./command.cjs')
