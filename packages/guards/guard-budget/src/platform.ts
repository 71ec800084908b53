import type { Ecosystem } from './manifests.ts'

/** Packages for what a current platform has built in. A trailing `!` marks one that the built-in replaces in full. */
const BUILT_IN: Record<Ecosystem, Record<string, string>> = {
  npm: {
    'left-pad! pad-left!': 'String.prototype.padStart',
    'right-pad! pad-right!': 'String.prototype.padEnd',
    'is-array! isarray!': 'Array.isArray',
    'is-odd! is-even!': 'the % operator',
    'is-number is-nan': 'Number.isFinite and Number.isNaN',
    'object-assign! object.assign! xtend': 'Object.assign',
    'object-keys! object.values! object.entries!': 'Object.keys, Object.values and Object.entries',
    'array-flatten! arr-flatten! lodash.flatten!': 'Array.prototype.flat',
    'array-includes!': 'Array.prototype.includes',
    'array-uniq! lodash.uniq': 'Set',
    'repeat-string!': 'String.prototype.repeat',
    'es6-promise! promise-polyfill! bluebird q': 'Promise',
    'abort-controller!': 'AbortController',
    'node-fetch cross-fetch isomorphic-fetch request axios': 'fetch',
    'uuid nanoid': 'crypto.randomUUID',
    'mkdirp make-dir': 'fs.mkdir with recursive',
    rimraf: 'fs.rm with recursive',
    'ncp cpr': 'fs.cp',
    'lodash.clonedeep clone-deep deep-clone rfdc': 'structuredClone',
    'deep-equal lodash.isequal': 'util.isDeepStrictEqual',
    'querystring query-string url-parse': 'URL and URLSearchParams',
    dotenv: 'process.loadEnvFile',
    minimist: 'util.parseArgs',
    'delay sleep-promise': 'setTimeout of timers/promises',
    'md5 sha1 js-sha256': 'crypto.createHash',
    'atob! btoa! base-64': 'atob and btoa',
  },
  python: {
    'argparse!': 'argparse',
    'dataclasses!': 'dataclasses',
    'enum34!': 'enum',
    'pathlib! pathlib2!': 'pathlib',
    'typing!': 'typing',
    'uuid!': 'uuid',
    'asyncio!': 'asyncio',
    'futures!': 'concurrent.futures',
    mock: 'unittest.mock',
    simplejson: 'json',
    pytz: 'zoneinfo',
    'toml tomli': 'tomllib',
    six: 'Python 3',
  },
  go: {
    'github.com/pkg/errors': 'errors and fmt.Errorf',
    'github.com/mitchellh/go-homedir!': 'os.UserHomeDir',
    'github.com/hashicorp/go-multierror': 'errors.Join',
    'github.com/sirupsen/logrus': 'log/slog',
  },
  cargo: {
    'lazy_static once_cell': 'std::sync::LazyLock',
    'atty is-terminal': 'std::io::IsTerminal',
    num_cpus: 'std::thread::available_parallelism',
    'matches!': 'the matches! macro',
  },
  ruby: { 'uuid uuidtools': 'SecureRandom.uuid', 'fastercsv!': 'CSV', 'json_pure multi_json': 'JSON' },
  php: { 'paragonie/random_compat!': 'random_bytes', 'ircmaxell/password-compat!': 'password_hash' },
}

/** What the platform offers in place of a package. */
export function builtInFor(ecosystem: Ecosystem, name: string): { builtIn: string; inFull: boolean } | undefined {
  for (const [packages, builtIn] of Object.entries(BUILT_IN[ecosystem])) {
    const found = packages.split(' ').find((entry) => entry === name || entry === `${name}!`)
    if (found) return { builtIn, inFull: found !== name }
  }
}
