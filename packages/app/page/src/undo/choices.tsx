import type { Plan } from '@belay/web/api'
import { type ReactNode, useId } from 'react'
import { visible, visiblePath } from '../words.ts'

export type Choice = 'keep' | 'overwrite'

export function Check({
  checked = false,
  onChange,
  children,
}: {
  checked?: boolean
  onChange(checked: boolean): void
  children: ReactNode
}): ReactNode {
  return (
    <label>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      <span>{children}</span>
    </label>
  )
}

interface ConflictProps {
  action: Plan['actions'][number]
  isHunk: boolean
  choice?: Choice
  onChoose(choice: Choice): void
}

export function Conflict({
  action: { path, conflict = '', impossible },
  isHunk,
  choice,
  onChoose,
}: ConflictProps): ReactNode {
  const name = useId()
  const option = (value: Choice, label: string): ReactNode => (
    <label>
      <input type="radio" name={name} checked={choice === value} onChange={() => onChoose(value)} />
      {label}
    </label>
  )
  return (
    <fieldset className="callout bad">
      <legend>
        <code>{visiblePath(path)}</code> {visible(conflict)}
      </legend>
      {option('keep', 'Keep it as it is')}
      {!impossible &&
        option('overwrite', `Overwrite ${isHunk ? 'these lines' : 'all of it'}. What is there now is saved first.`)}
    </fieldset>
  )
}
