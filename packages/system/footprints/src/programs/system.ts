import { harmless, risky, type Table } from '../program.ts'

/** Programs that signal and do nothing else. The rest of the system's tools are in `rules/system.yml`. */
export const system: Table = {
  'pkill killall killall5 skill renice taskkill': risky('process', 'signals processes by name', harmless),
  fuser: (run) =>
    run.args.some((word) => /^-\w*k|^--kill/.test(word)) && run.risk('process', 'ends the users of a file or port'),
}
