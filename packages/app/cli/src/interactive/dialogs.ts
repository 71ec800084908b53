import { setImmediate, setTimeout } from 'node:timers/promises'
import { type Component, Input, matchesKey, SelectList } from '@earendil-works/pi-tui'
import { Printer, sanitize } from '../terminal.ts'
import { label, type Screen } from './screen.ts'
import { LIST_THEME } from './theme.ts'

const VISIBLE_ITEMS = 8

/** Asks the user, one dialog at a time. Each returns undefined if they cancel, or if its signal aborts. */
export class Dialogs {
  private queue: Promise<unknown> = Promise.resolve()

  constructor(private readonly screen: Screen) {}

  readonly readLine = async (prompt: string, signal: AbortSignal): Promise<string | undefined> => {
    const title = prompt.replace(/[\s›]+$/, '')
    const typed = await this.open<string>(title, signal, (answer) => Object.assign(new Input(), { onSubmit: answer }))
    const outcome = typed ?? (signal.aborted ? '(withdrawn)' : '(no answer)')
    new Printer(this.screen.output).line(['dim', `${title} ${outcome}`])
    return typed
  }

  /** Anything but a yes is a no. */
  async confirm(question: string, signal: AbortSignal): Promise<boolean> {
    return /^\s*y(es)?\s*$/i.test((await this.readLine(`${question} [y/N]`, signal)) ?? '')
  }

  /** The last of `items` is selected at first. */
  choose<Item extends { text: string }>(title: string, items: Item[], signal: AbortSignal): Promise<Item | undefined> {
    return this.open<Item>(title, signal, (answer) => {
      const rows = items.map(({ text }, index) => ({ value: String(index), label: label(text, 200) }))
      const list = new SelectList(rows, VISIBLE_ITEMS, LIST_THEME)
      list.setSelectedIndex(rows.length - 1)
      list.onSelect = ({ value }) => answer(items[Number(value)])
      return list
    })
  }

  private open<T>(
    title: string,
    signal: AbortSignal,
    create: (answer: (value?: T) => void) => Component,
  ): Promise<T | undefined> {
    const { screen } = this
    const turn = this.queue.then(async () => {
      // Keys that were typed before the question, and are still unread, reach the editor during this turn of the event loop.
      await setTimeout()
      await setImmediate()
      if (signal.aborted) return undefined
      return new Promise<T | undefined>((resolve) => {
        const cancel = (): void => answer()
        const answer = (value?: T): void => {
          signal.removeEventListener('abort', cancel)
          screen.setDialog(undefined)
          resolve(value)
        }
        const control = create(answer)
        signal.addEventListener('abort', cancel)
        screen.setDialog({
          title: sanitize(title),
          render: (width) => control.render(width),
          handleInput: (key) =>
            matchesKey(key, 'escape') || matchesKey(key, 'ctrl+d') ? cancel() : control.handleInput?.(key),
          invalidate() {},
        })
      })
    })
    this.queue = turn
    return turn
  }
}
