// Stands in for `import()` in the bundle: code that comes from V8's cache cannot call that itself.
const { readFileSync } = require('node:fs')
const Module = require('node:module')
const { join } = require('node:path')
const { pathToFileURL } = require('node:url')

const LIBRARY = pathToFileURL(join(__dirname, 'index.js')).href
let shared = false

/** Lets a plugin import `belay-agent` though none is installed beside it, as when the command is a global one. */
function shareLibrary() {
  shared = true
  const resolve = (specifier, context, next) =>
    specifier === 'belay-agent' ? { url: LIBRARY, shortCircuit: true } : next(specifier, context)
  if (Module.registerHooks) return Module.registerHooks({ resolve })
  const hooks = `const LIBRARY = ${JSON.stringify(LIBRARY)}; export const resolve = ${resolve}`
  Module.register(`data:text/javascript,${encodeURIComponent(hooks)}`)
}

/** Before Node 22 the hook costs a thread, which a file that imports only Node's own modules is spared. */
function mayNeedLibrary(url) {
  return /\b(from|import)\s*\(?\s*['"`](?!node:)/.test(readFileSync(new URL(url), 'utf8'))
}

module.exports = async (specifier, options) => {
  if (Module.isBuiltin(specifier)) return { ...require(specifier), default: require(specifier) }
  if (!shared && String(specifier).startsWith('file:') && mayNeedLibrary(specifier)) shareLibrary()
  return import(specifier, options)
}
