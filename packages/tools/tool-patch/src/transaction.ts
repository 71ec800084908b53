import fs from 'node:fs'
import { errorCode, errorMessage } from '@belay/errors'
import type { PlannedFile } from '@belay/patch'
import { type Display, explain, makeParents, spareName, stageWrite } from '@belay/workspace'

/** Changes to files, each of which can be taken back. */
class Transaction {
  /** The file that is being changed, for error messages. */
  path = ''
  private readonly undos: { path: string; undo(): void }[] = []
  private readonly temporaries: string[] = []

  onRollback(undo: () => void): void {
    this.undos.push({ path: this.path, undo })
  }

  rename(from: string, to: string): void {
    fs.renameSync(from, to)
    this.onRollback(() => fs.renameSync(to, from))
  }

  /** Moves a file to a temporary name, where it stays until the transaction is committed. */
  setAside(path: string): string {
    const temporary = spareName(path)
    this.rename(path, temporary)
    this.temporaries.push(temporary)
    return temporary
  }

  move(from: string, to: string): void {
    this.onRollback(makeParents(to))
    try {
      this.rename(from, to)
    } catch (error) {
      if (errorCode(error) !== 'EXDEV') throw error
      fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL)
      this.onRollback(() => fs.unlinkSync(to))
    }
  }

  commit(): void {
    for (const temporary of this.temporaries) fs.rmSync(temporary, { force: true })
  }

  /** Returns the files that could not be restored. */
  rollBack(display: Display): string[] {
    return this.undos.toReversed().flatMap(({ path, undo }) => {
      try {
        undo()
        return []
      } catch (error) {
        return [`${display(path)} (${errorMessage(error)})`]
      }
    })
  }
}

function setExecutable(transaction: Transaction, path: string, executable: boolean): void {
  const mode = fs.statSync(path).mode & 0o7777
  fs.chmodSync(path, executable ? mode | ((mode & 0o444) >> 2) : mode & ~0o111)
  transaction.onRollback(() => fs.chmodSync(path, mode))
}

/**
 * Renames come first, because undoing them needs no disk space. All new content is then written to temporary files, so
 * a full disk fails the patch before any file is replaced.
 */
function perform(transaction: Transaction, files: readonly PlannedFile[]): void {
  const each = <T extends { path: string }>(items: T[], step: (item: T) => void): void => {
    for (const item of items) {
      transaction.path = item.path
      step(item)
    }
  }
  const removed = files.flatMap(({ from, to }) => (from && from !== to ? [{ path: from, to }] : []))
  const written = files.flatMap((file) => (file.to ? [{ ...file, path: file.to }] : []))

  const moves: { path: string; temporary: string }[] = []
  each(removed, ({ path, to }) => {
    const temporary = transaction.setAside(path)
    if (to) moves.push({ path: to, temporary })
  })
  each(moves, ({ path, temporary }) => transaction.move(temporary, path))

  const commits: { path: string; commit(): void }[] = []
  each(written, ({ path, bytes, original }) => {
    if (!bytes) return
    const staged = stageWrite(path, bytes)
    transaction.onRollback(staged.discard)
    const commit = (): void => {
      staged.commit()
      transaction.onRollback(() => (original ? stageWrite(path, original.bytes).commit() : fs.unlinkSync(path)))
    }
    commits.push({ path, commit })
  })
  each(commits, ({ commit }) => commit())
  each(written, ({ path, executable }) => executable === undefined || setExecutable(transaction, path, executable))
}

/** Makes all of the planned changes, or none. It is synchronous, so that no cancellation falls between two files. */
export function applyChanges(files: readonly PlannedFile[], display: Display): void {
  const transaction = new Transaction()
  try {
    perform(transaction, files)
  } catch (error) {
    const notRestored = transaction.rollBack(display)
    const cause = errorMessage(explain(error, 'change', transaction.path, display))
    if (notRestored.length === 0) throw new Error(`No file was changed. ${cause}`)
    throw new Error(
      `${cause}\nThese could not be put back, so look at them before going on: ${notRestored.join(', ')}.`,
    )
  }
  transaction.commit()
}
