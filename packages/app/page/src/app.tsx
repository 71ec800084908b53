import type { Pulse } from '@belay/web/api'
import { useQuery } from '@tanstack/react-query'
import { Keyboard, Moon, Sun } from 'lucide-react'
import { type ReactNode, useLayoutEffect, useState } from 'react'
import { type Address, go, useAddress } from './address.ts'
import { call, Refusal } from './client.ts'
import { Badge, Empty, IconButton, Link } from './controls.tsx'
import { useTheme } from './preferences.ts'
import { QuestionsView } from './questions.tsx'
import { Review } from './review.tsx'
import { HelpSheet, useShortcuts } from './shortcuts.tsx'
import { StatusView } from './status.tsx'
import { Undoing } from './undo/undoing.tsx'
import { visiblePath } from './words.ts'

const VIEWS: Record<Address['view'], { title: string; View(props: { pulse: Pulse }): ReactNode }> = {
  changes: { title: 'Changes', View: Review },
  questions: { title: 'Questions', View: QuestionsView },
  status: { title: 'Status', View: StatusView },
}

export function App(): ReactNode {
  const { view } = useAddress()
  const { data: pulse, error } = useQuery({
    queryKey: ['pulse'],
    queryFn: () => call('pulse', {}),
    refetchInterval: 1000,
    refetchIntervalInBackground: true,
    retry: false,
  })
  const [theme, setTheme] = useTheme()
  const [showsHelp, setShowsHelp] = useState(false)
  const otherTheme = theme === 'dark' ? 'light' : 'dark'
  const name = visiblePath(pulse?.workspace.split(/[/\\]/).at(-1) ?? '')
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme
    document.title = `${pulse?.questions ? `(${pulse.questions}) ` : ''}${name && `${name} · `}Belay`
  })
  useShortcuts({
    1: () => go({ view: 'changes' }),
    2: () => go({ view: 'questions' }),
    3: () => go({ view: 'status' }),
    d: () => setTheme(otherTheme),
    '?': () => setShowsHelp(true),
  })

  const { View } = VIEWS[view]
  return (
    <Undoing>
      <header className="top">
        <h1 title={pulse?.workspace}>
          Belay <span className="muted">{name}</span>
        </h1>
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as Address['view'][]).map((one) => (
            <Link key={one} to={{ view: one }} aria-current={one === view && 'page'}>
              {VIEWS[one].title}
              {one === 'questions' && pulse && pulse.questions > 0 && <Badge tone="warn">{pulse.questions}</Badge>}
            </Link>
          ))}
        </nav>
        <IconButton
          icon={theme === 'dark' ? Sun : Moon}
          label={`Use the ${otherTheme} theme`}
          onClick={() => setTheme(otherTheme)}
        />
        <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => setShowsHelp(true)} />
      </header>
      {error && pulse && (
        <p className="banner" role="alert">
          <Disconnection error={error} />
        </p>
      )}
      {error && !pulse && (
        <Empty title="Not connected">
          <p role="alert">
            <Disconnection error={error} />
          </p>
        </Empty>
      )}
      {pulse && <View pulse={pulse} />}
      {showsHelp && <HelpSheet onClose={() => setShowsHelp(false)} />}
    </Undoing>
  )
}

function Disconnection({ error }: { error: Error }): ReactNode {
  const command = <code>belay review</code>
  if (!(error instanceof Refusal))
    return <>The connection to Belay is lost. Trying again. If {command} has ended, run it again.</>
  if (error.status !== 401) return error.message
  return <>An address works only once. Press Enter where {command} runs, and open the new one.</>
}
