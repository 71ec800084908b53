// Appends records and counts in shared state, as one of several processes.
import { Journal, StateFile } from '@belay/state'

const [folder, writer, rounds] = process.argv.slice(2)
const journal = new Journal(`${folder}/log.jsonl`, { format: 'test', version: 1 })
const counter = new StateFile(`${folder}/counter.json`, 1, () => 0)
for (let round = 0; round < Number(rounds); round++) {
  journal.append({ writer, round, padding: 'é'.repeat(round * 200) })
  counter.update((count) => count + 1)
}
