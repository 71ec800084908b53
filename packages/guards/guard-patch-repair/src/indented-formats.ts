import { basename } from 'node:path'

/** The formats in which a line means something else at another indentation, by the names of their files. */
const INDENTED_FORMATS: Record<string, RegExp> = {
  YAML: /\.(ya?ml|sls)(\.(j2|jinja2?|tmpl|tpl|erb|dist|example|sample))?$/i,
  Python: /\.(py[iwx]?|pxd)$|^(SConstruct|SConscript|Snakefile)$/i,
  Starlark: /\.(bzl|bazel|star)$|^(BUILD|WORKSPACE|Tiltfile)$/,
  Make: /\.(mk|mak|make)$|^(GNU)?makefile(\.(am|in))?$/i,
  just: /^\.?justfile$|\.just$/i,
  Haskell: /\.(hs|cabal)$/i,
  Elm: /\.elm$/i,
  'F#': /\.fs[ix]?$/i,
  Nim: /\.nims?$/i,
  GDScript: /\.gd$/i,
  CoffeeScript: /\.coffee$/i,
  Sass: /\.sass$/i,
  Stylus: /\.styl$/i,
  Pug: /\.(pug|jade)$/i,
  Haml: /\.haml$/i,
  Slim: /\.slim$/i,
}

/** The name of the file's format, if indentation carries meaning in it. */
export function indentedFormat(path: string): string | undefined {
  const name = basename(path)
  return Object.entries(INDENTED_FORMATS).find(([, pattern]) => pattern.test(name))?.[0]
}
