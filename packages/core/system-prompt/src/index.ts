import { type Context, Service } from 'cordis'

declare module 'cordis' {
  interface Context {
    /** The system prompt, made of the sections that plugins contribute. */
    systemPrompt: SystemPrompt
  }
}

export interface Section {
  name: string
  /** The place in the prompt, lowest first. Built-in sections use 100 to 900; the default is 500. */
  order?: number
  /** A function is called once, on first use: a prompt that changed would miss the provider's cache. */
  text: string | (() => string | undefined)
}

/** The system prompt. The same sections give the same text, whatever order they were added in. */
export class SystemPrompt extends Service {
  private readonly sections = new Map<string, Section>()

  constructor(ctx: Context) {
    super(ctx, 'systemPrompt')
  }

  /** Adds a section until the calling plugin is disposed, or the returned function is called. */
  register(section: Section): () => void {
    const { sections } = this
    if (sections.has(section.name)) {
      throw new Error(`The system prompt already has a section named ${section.name}. Give one of them another name.`)
    }
    return this.ctx.effect(() => {
      sections.set(section.name, { ...section })
      return () => void sections.delete(section.name)
    })
  }

  /** The text that the model gets. */
  render(): string {
    return [...this.sections.values()]
      .sort((a, b) => (a.order ?? 500) - (b.order ?? 500) || (a.name < b.name ? -1 : 1))
      .map((section) => {
        if (typeof section.text === 'function') section.text = section.text() ?? ''
        return section.text.trim()
      })
      .filter(Boolean)
      .join('\n\n')
  }
}
