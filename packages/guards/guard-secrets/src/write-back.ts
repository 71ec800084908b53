import { existsSync, readFileSync, statSync } from 'node:fs'
import { type Call, type Denial, deny, isChange } from '@belay/hooks'
import { decodeText } from '@belay/workspace'
import { MASK } from './mask.ts'

const masksIn = (text = ''): string[] => (text.includes('[masked:') ? (text.match(MASK) ?? []) : [])

/** Refuses a call that would put a mask where the real value belongs. A file may keep the masks that it really has. */
export function refuseWriteBack({ args, footprint }: Call): Denial | undefined {
  const changes = footprint.filter(isChange)
  if (changes.length === 0 && !footprint.some(({ kind }) => kind === 'unknown')) return undefined
  const sent = masksIn(JSON.stringify(args))
  if (sent.length === 0) return undefined

  const files = changes.map(({ path }) => path).filter((path) => existsSync(path) && statSync(path).isFile())
  const present = new Set(files.flatMap((path) => masksIn(decodeText(readFileSync(path)))))
  const mask = sent.find((one) => !present.has(one))
  if (mask === undefined) return undefined
  return deny(
    'masked-value',
    `${mask} stands for a secret that was hidden from you; it is not the real text. Nothing was changed. ` +
      'Edit around the secret without quoting it, or ask the user to make that change.',
  )
}
