/** How far a command is followed. Past any of these, its footprint says that anything may be destroyed. */
export const LIMITS = {
  /** Characters in the command, and in any one word after expansion. */
  length: 500_000,
  /** Blocks, substitutions and wrappers inside one another. */
  nesting: 100,
  /** Rounds of one `for` loop. */
  rounds: 1000,
  /** Words from one glob or one brace expansion. */
  words: 5000,
  /** Work in all: a step is a command, a word or a look at the file system. */
  steps: 50_000,
}

/** One level of text is up to this many of the reader's own. */
const FRAMES_PER_LEVEL = 4

export class TooComplexError extends Error {}

/** The command's own text is past a limit, whatever is on disk. */
export class InputLimitError extends Error {}

export const TOO_DEEP = `it is nested over ${LIMITS.nesting} levels deep`

/** The work that is left for one command. */
export class Budget {
  private steps = 0
  private depth = 0
  private calls = 0

  spend(steps = 1): void {
    this.steps += steps
    if (this.steps > LIMITS.steps) throw new TooComplexError('it takes too many steps')
  }

  /** Pays for building a text. */
  spendOnText(text: string): string {
    if (text.length > LIMITS.length) throw new TooComplexError('it builds too long a word')
    this.spend(text.length / 200)
    return text
  }

  /** Follows the body of a function. */
  call<T>(work: () => T): T {
    this.calls++
    const result = work()
    this.calls--
    return result
  }

  nested<T>(work: () => T): T {
    this.spend()
    if (++this.depth > LIMITS.nesting * FRAMES_PER_LEVEL) {
      // Both ways of an `if` are followed, so even a short recursion that would end gets here.
      throw this.calls > 1 ? new TooComplexError('a function calls itself') : new InputLimitError(TOO_DEEP)
    }
    const result = work()
    this.depth--
    return result
  }
}
