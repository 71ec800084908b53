// Renders the blocks of generated pages.

const longestRun = (text: string): number => Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length))

export function code(text: string): string {
  const ticks = '`'.repeat(longestRun(text) + 1)
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `\`${text}\``
}

export function fence(info: string, text: string): string {
  const ticks = '`'.repeat(Math.max(3, longestRun(text) + 1))
  return `${ticks}${info}\n${text}\n${ticks}`
}

/** Text that was not written for a page. Outside code spans, what would become a tag, link or heading is escaped. */
export function prose(text: string): string {
  return text.trim().replace(/(`+)[^`]+\1|[<*[]|^#|^[`~](?=``|~~)/gm, (found, span) => (span ? found : `\\${found}`))
}

export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s*\n\s*/g, ' ')).join(' | ')} |`
  return [header, header.map(() => '---'), ...rows].map(line).join('\n')
}
