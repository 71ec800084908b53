import { isKnown } from '@belay/shell-syntax'
import { Flags } from '../flags.ts'
import { type CommandGroup, fetches, type Rule, type Table } from '../program.ts'
import { splitArguments } from '../rules/command-line.ts'
import type { Run } from '../run.ts'

const VALUE_FLAGS = `-v --volume --mount -e --env --env-file -p --publish -w --workdir -u --user --name --network --net
  --entrypoint --platform -l --label -m --memory --cpus --device --cap-add --pid --add-host --restart`.split(/\s+/)

/** A container's own files are its own loss, but its command may reach a database or a server like any other. */
function followInside(run: Run): void {
  const { operands } = splitArguments(run.args, VALUE_FLAGS)
  for (const { at } of operands.slice(1, 3)) {
    const effects = run.foresee(() => run.start(run.args.slice(at)))
    const [risk] = effects.flatMap((effect) => (effect.kind === 'exec' && effect.risk) || [])
    if (risk?.kind !== 'remote' && !risk?.presumed) continue
    run.name(...run.args.slice(operands[0]?.at, at + 3))
    run.risk('remote', `runs a command that ${risk.reason}`)
    return
  }
}

const startsContainer: Rule = (run) => {
  if (run.args[0] === '--help') return
  const flags = new Flags('* -v,--volume= --mount= --device= --cap-add= --pid=', run.args)
  if (flags.has('--privileged', '--device', '--cap-add', '--pid'))
    run.risk('privilege', 'gives a container the run of the machine')
  const binds = flags.values('--mount').map((mount) => `${/(?:source|src)=([^,]*)/.exec(mount)?.[1]}:${mount}`)
  for (const volume of [...flags.values('-v'), ...binds]) {
    const [source = ''] = volume.split(':')
    if (!/^[./]/.test(source) && isKnown(source)) continue
    if (/[:,](ro|readonly)(,|$)/.test(volume)) run.read(source)
    else run.touch('write', source, run.isFolder(source) ? { partial: true } : {})
  }
  fetches(run)
  followInside(run)
}

const compose: CommandGroup = {
  flags: '* -f,--file= -p,--project-name= --profile= --env-file= --project-directory=',
  commands: { run: startsContainer },
}

/** Only starting a container is followed here, for the folders that it is given. The rest is in `rules/containers.yml`. */
export const containers: Table = {
  'docker podman nerdctl finch': {
    flags: '* -H,--host= -c,--context= --config= -l,--log-level=',
    commands: { 'run create': startsContainer, container: { commands: { 'run create': startsContainer } }, compose },
  },
  'docker-compose podman-compose': compose,
}
