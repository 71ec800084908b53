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

/** One level of nesting in the command uses up to this many nested calls here. */
const FRAMES_PER_LEVEL = 4

export class TooComplexError extends Error {}

/** The command's text exceeds a limit, regardless of what is on disk. */
export class InputLimitError extends Error {}

export const TOO_DEEP = `it is nested over ${LIMITS.nesting} levels deep`

/** Limits the work spent on analysing one command. */
export class Budget {
  private steps = 0
  private depth = 0
  private calls = 0

  spend(steps = 1): void {
    this.steps += steps
    if (this.steps > LIMITS.steps) throw new TooComplexError('it takes too many steps')
  }

  /** Charges the budget for a text's length, and returns the text. */
  spendOnText(text: string): string {
    if (text.length > LIMITS.length) throw new TooComplexError('it builds too long a word')
    this.spend(text.length / 200)
    return text
  }

  /** Tracks the depth of shell function calls, so that recursion can be told from deep nesting. */
  call<T>(work: () => T): T {
    this.calls++
    const result = work()
    this.calls--
    return result
  }

  nested<T>(work: () => T): T {
    this.spend()
    if (++this.depth > LIMITS.nesting * FRAMES_PER_LEVEL) {
      // Both branches of an `if` are followed, so even a recursion that would terminate reaches this limit.
      throw this.calls > 1 ? new TooComplexError('a function calls itself') : new InputLimitError(TOO_DEEP)
    }
    const result = work()
    this.depth--
    return result
  }
}
