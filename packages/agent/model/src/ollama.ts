import type { Server } from './server.ts'

/** Ollama's own clients take `host` and `host:port` too. */
export function ollamaAddress(value: string): string {
  if (value.includes('://')) return value.replace(/\/v1\/?$/, '')
  return `http://${value}${/:\d+$/.test(value) ? '' : ':11434'}`
}

/** The window that the server has given the model, which is often far below the model's own. Only a loaded model has one. */
export async function loadedWindow(
  id: string,
  { url, apiKey, fetch }: Server,
  signal: AbortSignal,
): Promise<number | undefined> {
  const options = { signal, headers: apiKey ? { authorization: `Bearer ${apiKey}` } : undefined }
  // A request without a prompt loads the model.
  await (await fetch(`${url}/api/generate`, { ...options, method: 'POST', body: JSON.stringify({ model: id }) })).text()
  const loaded = (await (await fetch(`${url}/api/ps`, options)).json()) as {
    models?: { name?: string; context_length?: number }[]
  }
  return loaded.models?.find(({ name }) => name === id || name === `${id}:latest`)?.context_length
}
