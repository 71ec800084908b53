// Preloaded into a rehearsal of `belay`. At its end, each chunk's cache gets all that has been compiled of it.
const { writeFileSync } = require('node:fs')
const { basename, join } = require('node:path')
const vm = require('node:vm')

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options)
    const cache = join(process.env.KEEP_IN, `${basename(options.filename)}.bin`)
    process.on('exit', () => writeFileSync(cache, this.createCachedData()))
  }
}
