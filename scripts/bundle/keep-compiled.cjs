// Preloaded into a rehearsal of `belay`. At its end, each chunk's cache gets all that has been compiled of it.
const { basename, join } = require('node:path')
const vm = require('node:vm')
const writeCache = require('./write-cache.cjs')

vm.Script = class extends vm.Script {
  constructor(source, options) {
    const name = basename(options.filename)
    // The cache keeps this name for stack traces, so it must not say where the build ran. Nor may it be a slice of that.
    super(source, { ...options, filename: Buffer.from(`belay-agent/dist/${name}`).toString() })
    const cache = join(process.env.KEEP_IN, `${name}.bin`)
    process.on('exit', () => writeCache(cache, this))
  }
}
