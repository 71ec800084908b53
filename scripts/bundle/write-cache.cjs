const { writeFileSync } = require('node:fs')
const { crc32 } = require('node:zlib')

/** Writes what V8 has compiled of `script`, behind the checksum that `load.cjs` verifies. */
module.exports = (file, script) => {
  const code = script.createCachedData()
  const checksum = Buffer.alloc(4)
  checksum.writeUInt32BE(crc32(code))
  writeFileSync(file, Buffer.concat([checksum, code]))
}
