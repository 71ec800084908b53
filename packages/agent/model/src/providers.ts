// Each provider's server, and the library that speaks to it.
import type { LanguageModelV3 } from '@ai-sdk/provider'
import { loadedWindow, ollamaAddress } from './ollama.ts'
import type { Defaults, Server } from './server.ts'
import type { Dialect } from './wire.ts'

export interface Client extends Dialect {
  languageModel: LanguageModelV3
  /** Asks the server for the context window, where that cuts a longer request off in silence. */
  askWindow?(signal: AbortSignal): Promise<number | undefined>
}

export interface Provider extends Defaults {
  connect(id: string, server: Server): Promise<Client>
}

const OPENAI: Defaults = {
  url: 'https://api.openai.com/v1',
  keyVariable: 'OPENAI_API_KEY',
  urlVariable: 'OPENAI_BASE_URL',
  needsKey: 'unless custom',
}

async function responses(id: string, { url: baseURL, apiKey = 'none', fetch }: Server): Promise<Client> {
  const { createOpenAI } = await import('@ai-sdk/openai')
  return {
    languageModel: createOpenAI({ baseURL, apiKey, fetch }).responses(id),
    // Nothing is kept on the server, so the reasoning comes back encrypted and is sent again.
    providerOptions: { openai: { store: false } },
    imagesInResults: true,
    // Its default is a strict schema, in which no parameter may be optional.
    strict: false,
  }
}

type Body = Record<string, unknown>

async function chatCompletions(
  id: string,
  { url: baseURL, apiKey, fetch }: Server,
  transformRequestBody: (body: Body) => Body,
): Promise<Client> {
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
  return {
    languageModel: createOpenAICompatible({
      name: 'openai',
      baseURL,
      apiKey,
      fetch,
      includeUsage: true,
      transformRequestBody,
    })(id),
  }
}

export const PROVIDERS: Record<string, Provider> = {
  anthropic: {
    url: 'https://api.anthropic.com',
    keyVariable: 'ANTHROPIC_API_KEY',
    urlVariable: 'ANTHROPIC_BASE_URL',
    needsKey: 'always',
    async connect(id, { url, apiKey, fetch }) {
      const { createAnthropic } = await import('@ai-sdk/anthropic')
      return { languageModel: createAnthropic({ apiKey, baseURL: `${url}/v1`, fetch })(id), imagesInResults: true }
    },
  },

  openai: {
    ...OPENAI,
    connect(id, server) {
      const { hostname } = new URL(server.url)
      if (/(^|\.)api\.openai\.com$/.test(hostname)) return responses(id, server)
      // OpenAI's own reasoning models refuse the older name, which is the only one that many other servers know.
      const limit = hostname.endsWith('.openai.azure.com') ? 'max_completion_tokens' : 'max_tokens'
      return chatCompletions(id, server, ({ max_tokens, ...body }) => ({ ...body, [limit]: max_tokens }))
    },
  },

  'openai-responses': { ...OPENAI, connect: responses },

  openrouter: {
    url: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    urlVariable: 'OPENROUTER_BASE_URL',
    needsKey: 'always',
    async connect(id, { url: baseURL, apiKey, fetch }) {
      const { createOpenRouter } = await import('@openrouter/ai-sdk-provider')
      return { languageModel: createOpenRouter({ baseURL, apiKey, fetch, compatibility: 'strict' }).chat(id) }
    },
  },

  ollama: {
    url: 'http://127.0.0.1:11434',
    keyVariable: 'OLLAMA_API_KEY',
    urlVariable: 'OLLAMA_HOST',
    needsKey: 'never',
    complete: ollamaAddress,
    async connect(id, server) {
      // Ollama reads a model's reasoning under the shorter name.
      const renamed = ({ reasoning_content: reasoning, ...message }: Body): Body => ({ ...message, reasoning })
      const client = await chatCompletions(id, { ...server, url: `${server.url}/v1` }, (body) => ({
        ...body,
        messages: (body.messages as Body[]).map(renamed),
      }))
      return { ...client, askWindow: (signal) => loadedWindow(id, server, signal) }
    },
  },
}
