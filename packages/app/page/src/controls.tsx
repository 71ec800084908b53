// The small parts that every view uses.
import type { Counts } from '@belay/web/api'
import { type LucideIcon, X } from 'lucide-react'
import type { ComponentProps, MouseEvent, ReactNode, SyntheticEvent } from 'react'
import { type Address, go, hrefOf } from './address.ts'
import { visible } from './words.ts'

export function Link({ to, onClick, ...rest }: { to: Partial<Address> } & ComponentProps<'a'>): ReactNode {
  function follow(event: MouseEvent<HTMLAnchorElement>): void {
    onClick?.(event)
    if (event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey) return
    event.preventDefault()
    go(to)
  }
  return <a href={hrefOf(to)} onClick={follow} {...rest} />
}

export function IconButton({
  icon: Icon,
  label,
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...rest}>
      <Icon />
    </button>
  )
}

export function Badge({
  tone = 'plain',
  ...rest
}: { tone?: 'plain' | 'good' | 'warn' | 'bad' } & ComponentProps<'span'>): ReactNode {
  return <span className={`badge ${tone}`} {...rest} />
}

export function LineCounts({ added, removed }: Counts): ReactNode {
  return (
    <span className="counts">
      {added > 0 && <span className="added">+{added.toLocaleString('en')}</span>}
      {removed > 0 && <span className="removed">−{removed.toLocaleString('en')}</span>}
    </span>
  )
}

/** One of Belay's messages, in which backticks mark a command. */
export function Message({ text }: { text: string }): ReactNode {
  return visible(text)
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 ? <code key={String(index)}>{part}</code> : part))
}

export function Problem({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <p className="callout bad" role="alert">
        <Message text={error.message} />
      </p>
    )
  )
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  )
}

interface DialogProps {
  title: string
  className?: string
  onClose(): void
  children: ReactNode
}

const show = (dialog: HTMLDialogElement | null): void => dialog?.showModal()

/** Escape closes it, as does submitting a form in it, and the browser gives the focus back. */
export function Dialog({ title, className, onClose, children }: DialogProps): ReactNode {
  // The browser's `close` event comes a frame late. By then the next key may have asked for the dialog again.
  function close(event: SyntheticEvent<HTMLDialogElement>): void {
    event.preventDefault()
    event.currentTarget.close()
    onClose()
  }
  return (
    <dialog ref={show} className={className} aria-label={title} onCancel={close} onSubmit={close} onClose={onClose}>
      <form method="dialog" className="title">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" type="submit" />
      </form>
      {children}
    </dialog>
  )
}
