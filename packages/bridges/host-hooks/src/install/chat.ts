// Undo and status from the host's chat, as its kind of slash command or skill.
import { rewrite } from './rewrite.ts'

const MARK = 'Written by `belay install`.'

const COMMANDS = {
  'belay-undo': {
    description: "Take back the agent's last turn of changes. Use it when the user says to undo them.",
    words: 'undo --last-turn',
  },
  'belay-status': { description: 'Show what Belay protects here, and its latest steps.', words: 'status' },
}

/** `pattern` is a path with `*` for the name. `program` is how a shell runs Belay. */
export function chatFiles(pattern: string, program: string): { file: string; text: string }[] {
  const at = pattern.lastIndexOf('*')
  return Object.entries(COMMANDS).map(([name, { description, words }]) => {
    const prompt = `Run this shell command, once and unchanged, and tell the user what it printed:\n\n    ${program} ${words}\n`
    const text = pattern.endsWith('.toml')
      ? `# ${MARK}\ndescription = ${JSON.stringify(description)}\nprompt = ${JSON.stringify(prompt)}\n`
      : `---\n# ${MARK}\nname: ${name}\ndescription: ${JSON.stringify(description)}\n---\n\n${prompt}`
    return { file: pattern.slice(0, at) + name + pattern.slice(at + 1), text }
  })
}

/** Writes or removes a chat command, unless the file is one of the user's own. Says whether it is Belay's now. */
export async function setChatFile(file: string, text: string | undefined): Promise<boolean> {
  const { after } = await rewrite(file, (old) => (old === undefined || old.includes(MARK) ? text : old))
  return after?.includes(MARK) ?? false
}
