// Loads the bundle's chunks from V8's code cache, which spares parsing and compiling them.
const { isAscii } = require('node:buffer')
const { closeSync, fstatSync, openSync, readFileSync, readSync } = require('node:fs')
const { join } = require('node:path')
const { Script } = require('node:vm')
const { crc32 } = require('node:zlib')

// Requiring `node:module` would load the loader of ES modules too.
const Module = module.constructor

// The build makes the cache for the Node that runs it. Any other Node compiles the source, which is only slower.
const CACHE = `${__dirname}/cache/${process.version}-${process.arch}`
const CACHES = ['mcp', 'run'].includes(process.argv[2]) ? [`${CACHE}/${process.argv[2]}`, CACHE] : [CACHE]

/** V8 runs a damaged cache without checking it, and dies. So each file starts with a checksum of the rest. */
function cached(name) {
  for (const folder of CACHES) {
    try {
      const bytes = readFileSync(`${folder}/${name}.bin`)
      if (bytes.readUInt32BE() === crc32(bytes.subarray(4))) return bytes.subarray(4)
    } catch {}
  }
}

/** What `Module.wrap` would make of the file, without a second copy of it. */
function wrapped(filename) {
  const [head, tail] = Module.wrapper
  const fd = openSync(filename)
  const { size } = fstatSync(fd)
  const bytes = Buffer.allocUnsafe(head.length + size + tail.length)
  bytes.write(head)
  bytes.write(tail, head.length + readSync(fd, bytes, head.length, size, 0))
  closeSync(fd)
  return bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8')
}

function load(name) {
  if (name === 'cordis') return load('./cordis.cjs')
  if (!name.startsWith('./')) return require(name)
  const filename = join(__dirname, name)
  // Node's own table of modules, so that a plugin which imports `belay-agent` gets the chunks that are running.
  if (!require.cache[filename]) {
    const script = new Script(wrapped(filename), { filename, cachedData: cached(name) })
    const chunk = Object.assign(new Module(filename), { filename, loaded: true })
    require.cache[filename] = chunk
    script.runInThisContext()(chunk.exports, chunkRequire, chunk, filename, __dirname)
  }
  return require.cache[filename].exports
}

const chunkRequire = Object.assign((name) => (name === './import.cjs' ? require(name) : load(name)), require)

module.exports = load('./command.cjs')
