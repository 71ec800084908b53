import { DEFAULT_THEMES, preloadHighlighter } from '@pierre/diffs'
import { QueryClient, QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { App } from './app.tsx'
import { Refusal, signIn } from './client.ts'

// The server is on this machine, so it does not matter whether the browser is online.
const queries = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: 'always',
      retry: (_, error) => !(error instanceof Refusal),
      retryDelay: 1000,
      staleTime: Infinity,
      gcTime: 30_000,
    },
    mutations: { networkMode: 'always' },
  },
})

// The first diff need not wait for it, and a connection that is lost later cannot keep it away.
preloadHighlighter({ preferredHighlighter: 'highlights', themes: Object.values(DEFAULT_THEMES), langs: [] })
await signIn(() => queries.invalidateQueries())
createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
)
