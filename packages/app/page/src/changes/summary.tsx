// What stands above the first file: the prompt or the call, and what it did to git.
import type { Changes } from '@belay/web/api'
import { Folder, GitBranch } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Scope, useAddress } from '../address.ts'
import { Badge, Link } from '../controls.tsx'
import { Facts, Outcome } from '../timeline/entry.tsx'
import { count, timeOf, visible, visiblePath } from '../words.ts'

const MAX_FOLDERS = 10

export function Summary({ scope, changes }: { scope: Scope; changes: Changes }): ReactNode {
  const { entry, prompt, steps, git, uncovered, files, folders } = changes
  const { filter } = useAddress()
  const isAgents = entry?.step?.kind !== 'undo' && entry?.step?.kind !== 'redo'
  return (
    <div className="summary">
      {prompt && <p className="prompt-text">{visible(prompt)}</p>}
      {entry && (
        <div className="call">
          <Outcome entry={entry} />
          <pre>
            <b>{entry.tool}</b> {visible(entry.summary)}
          </pre>
        </div>
      )}
      {scope.history === undefined && (
        <p className="muted byline">
          <span>{entry ? timeOf(entry.time) : count(steps, 'step')}</span>
          {(entry ?? scope).session && (
            <Link to={{ scope: { session: (entry ?? scope).session } }}>Session {(entry ?? scope).session}</Link>
          )}
          {entry && isAgents && <Link to={{ scope: { since: scope.step } }}>All since this step</Link>}
        </p>
      )}
      {scope.since !== undefined && (filter.path || filter.text || (filter.session && !scope.session)) && (
        <p className="callout warn">This range also has the steps that the timeline's filter hides.</p>
      )}
      {entry && <Facts entry={entry} />}
      {git.map(({ step, text, isUndone }) => (
        <span key={`${step} ${text}`} className="fact git">
          <GitBranch />
          <span>
            {visible(text)} {isUndone && <Badge>undone</Badge>}
          </span>
        </span>
      ))}
      {folders.slice(0, MAX_FOLDERS).map(({ path, isNew }) => (
        <span key={path} className="fact">
          <Folder /> {isNew ? 'Made' : 'Removed'} the folder {visiblePath(path)}
        </span>
      ))}
      {folders.length > MAX_FOLDERS && (
        <span className="fact">and {count(folders.length - MAX_FOLDERS, 'more folder')}</span>
      )}
      {entry?.output && (
        <details>
          <summary>Output</summary>
          <pre>{visible(entry.output)}</pre>
        </details>
      )}
      {uncovered.length > 0 && <p className="callout warn">Undo does not cover: {visible(uncovered.join('; '))}</p>}
      {files.length === 0 && <p className="muted">No file has changed{steps > 1 && ' in the end'}.</p>}
    </div>
  )
}
