import { join } from 'node:path'
import { StateFile } from '@belay/state'
import type { Why } from './rules.ts'

type Omitted = [path: string, why: Why]

/** No rule about a path tells these reasons. Only a snapshot finds them. */
export const isOmission = (why: Why): boolean => why === 'over-total' || why === 'no-room' || why === 'unsteady'

/** What the last snapshot found that it could not cover. It is kept apart from the index, so that an edit need not load that. */
export class Omissions {
  private readonly file: StateFile<(Omitted | string)[]>

  constructor(folder: string) {
    this.file = new StateFile(join(folder, 'dropped.json'), 2, () => [])
  }

  get(): Omitted[] {
    // Version 1 has only the paths of folders.
    return this.file.get().map((one) => (typeof one === 'string' ? [one, 'over-total'] : one))
  }

  replace(gaps: Iterable<[string, { why: Why }]>): void {
    const omitted = [...gaps].flatMap(([path, { why }]): Omitted[] => (isOmission(why) ? [[path, why]] : []))
    if (String(omitted) !== String(this.get())) this.file.update(() => omitted)
  }

  add(path: string, why: Why): void {
    this.file.update(() => [...new Map(this.get()).set(path, why)])
  }
}
