// Tells from its text whether a script is one that changes git. After a wrong yes, `undo --git` would take what the person
// commits meanwhile. A wrong no costs only a hint or `--all`, so in doubt the answer is no.
import { delimiter, join, resolve } from 'node:path'
import { caller } from '@belay/caller'
import { attempt } from '@belay/errors'
import type { Call } from '@belay/hooks'
import { readSettingsFile } from '@belay/paths'

const CHANGES =
  'add|am|branch|checkout|cherry-pick|commit|merge|mv|notes|pull|rebase|reset|restore|revert|rm|stash|switch|tag|update-ref'
const TOOLS =
  '(gh|glab) (pr|mr) (checkout|merge|close)|gh (repo sync|issue develop)|jj|lerna|changeset|release-it|semantic-release|cz|' +
  '(standard|commit-and-tag)-version|bumpp|bump(2|-my-)?version|lint-staged|(npm|pnpm|yarn) version|cargo release'
/** What stands between two words of a command, in a shell or in a list of arguments. */
const GAP = `[\\s'"\`,[]+`
const QUOTED_VERB = new RegExp(`['"\`](${CHANGES})['"\` ]`)
const RUNS_CHANGE = new RegExp(
  `(?<![\\w.-])(git${GAP}(-[Cc]${GAP}[^\\s'"\`,]+${GAP})*(${CHANGES})(?![\\w-]|\\s+(--show-current|--list|list|show)\\b)|(${TOOLS})(?![\\w.-]))`,
)
/** A program that has a function for git, or a library, and passes it the subcommand. */
const WRAPS_GIT = /['"`]git['"`]\s*,\s*[\w.*]|`git \$\{|['"]git ['"]\s*\+|simple-git|isomorphic-git/

const usesGit = (text: string): boolean =>
  RUNS_CHANGE.test(text) || (WRAPS_GIT.test(text) && (QUOTED_VERB.test(text) || /\.commit\(/.test(text)))
const RECIPES: Record<string, string[] | undefined> = { make: ['Makefile', 'makefile'], just: ['justfile', 'Justfile'] }
/** How many scripts deep, and how many words of each, are followed. */
const [MAX_DEPTH, MAX_WORDS] = [3, 40]

/** Whether the call's command, or a script that it names, runs git or a tool that is known to. */
export function seemsToUseGit({ args, footprint, cwd }: Call): boolean {
  const commands = footprint.flatMap((effect) =>
    effect.kind === 'exec' && effect.argv[0] !== 'git' ? [effect.argv] : [],
  )
  const onPath = (caller().env.PATH ?? '').split(delimiter)
  const manifest = attempt(() => JSON.parse(readSettingsFile(join(cwd, 'package.json'))))
  const seen = new Set<string>()
  const textsOf = (word: string): string[] => {
    if (seen.size === seen.add(word).size) return []
    const files = [word, `node_modules/.bin/${word}`, ...(Object.hasOwn(RECIPES, word) ? (RECIPES[word] ?? []) : [])]
    const scripts = ['pre', '', 'post'].map((stage) => manifest?.scripts?.[stage + word])
    return [
      ...files.map((file) => readSettingsFile(resolve(cwd, file))),
      ...scripts.filter((text) => typeof text === 'string'),
    ]
  }
  const uses = (text: string, depth: number): boolean => {
    if (text === '' || text.includes('\0')) return false
    const words = (): string[] => [...new Set(text.slice(0, 4000).match(/[\w./:@-]+/g))].slice(0, MAX_WORDS)
    return (
      usesGit(text) ||
      (depth < MAX_DEPTH &&
        words()
          .flatMap(textsOf)
          .some((inner) => uses(inner, depth + 1)))
    )
  }
  // A script on standard input is only in the command's text. So are the git commands that Belay has read for itself.
  const runsGit = footprint.some((effect) => effect.kind === 'exec' && effect.argv[0] === 'git')
  const typed = !runsGit && typeof args.command === 'string' ? [args.command] : commands.map((argv) => argv.join(' '))
  const installed = (name = ''): string =>
    onPath.map((folder) => readSettingsFile(join(folder, name))).find(Boolean) ?? ''
  return (
    typed.some((text) => uses(text, 0)) ||
    commands.some(([name]) => !isLauncher(name) && uses(installed(name), MAX_DEPTH))
  )
}

/** The text of these says nothing about what they are asked to run. */
const isLauncher = (name = ''): boolean =>
  /^(npm|npx|pnpm|yarn|node|python|ruby|bundle|pip|(ba|z)?sh)[\d.]*$/.test(name) || name.includes('/')
