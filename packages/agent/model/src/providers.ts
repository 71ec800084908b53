import type { LanguageModelV3 } from '@ai-sdk/provider'
import { SetupError } from '@belay/errors'
import { post } from './post.ts'
import { proxyFor } from './proxy.ts'

/** A model on a server, and the variables that a person would check when it fails. */
export interface Endpoint {
  languageModel: LanguageModelV3
  /** How messages name the server. */
  host: string
  keyVariable: string
  urlVariable: string
}

export const PROVIDERS = {
  async anthropic(id: string): Promise<Endpoint> {
    const [keyVariable, urlVariable] = ['ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL']
    const url = baseUrl(urlVariable) ?? 'https://api.anthropic.com'
    const apiKey = key(keyVariable)
    if (!apiKey) throw new SetupError(`${keyVariable} is not set. Export your key under that name, then run again.`)
    const { createAnthropic } = await import('@ai-sdk/anthropic')
    const languageModel = createAnthropic({ apiKey, baseURL: `${url}/v1`, fetch: post })(id)
    return { languageModel, host: route(url), keyVariable, urlVariable }
  },

  async openai(id: string): Promise<Endpoint> {
    const [keyVariable, urlVariable] = ['OPENAI_API_KEY', 'OPENAI_BASE_URL']
    const custom = baseUrl(urlVariable)
    const apiKey = key(keyVariable)
    if (!apiKey && !custom) {
      throw new SetupError(
        `${keyVariable} is not set. Export your key under that name, or set ${urlVariable} to a server that needs none.`,
      )
    }
    const baseURL = custom ?? 'https://api.openai.com/v1'
    const isOpenAi = /(^|\.)(api\.openai|openai\.azure)\.com$/.test(new URL(baseURL).hostname)
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible')
    const languageModel = createOpenAICompatible({
      name: 'openai',
      baseURL,
      apiKey,
      fetch: post,
      includeUsage: true,
      // OpenAI's own reasoning models refuse the older name, which is the only one that many other servers know.
      transformRequestBody: ({ max_tokens, ...body }) => ({
        ...body,
        [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
      }),
    })(id)
    return { languageModel, host: route(baseURL), keyVariable, urlVariable }
  },
}

function route(address: string): string {
  const url = new URL(address)
  const proxy = proxyFor(url)
  return proxy ? `${url.host} (through the proxy ${proxy.host})` : url.host
}

function key(variable: string): string | undefined {
  const value = process.env[variable]?.trim()
  // The library's own error for an invalid header character would quote the key.
  if (value && /[^ -~]/.test(value)) {
    throw new SetupError(`${variable} holds a line break or another character that no key has. Export it again.`)
  }
  return value || undefined
}

function baseUrl(variable: string): string | undefined {
  const value = process.env[variable]?.trim()
  if (!value) return undefined
  const url = URL.canParse(value) ? new URL(value) : undefined
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new SetupError(`${variable} must be an address that starts with http:// or https:// and holds no password.`)
  }
  return value.replace(/\/+$/, '')
}
