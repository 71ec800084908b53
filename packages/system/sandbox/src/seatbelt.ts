// The profile for macOS. It denies by default, and of the rules that match, the last decides.
import type { Plan } from './layout.ts'

const services = (names: string[]): string =>
  `(allow mach-lookup ${names.map((name) => `(global-name "com.apple.${name}")`).join(' ')})`

/** What any program needs in order to start, and to find its user, its folders and its processors. */
const BASE = [
  '(version 1)',
  '(deny default)',
  '(allow process-exec process-fork file-read* user-preference-read sysctl-read mach-host* iokit-get-properties)',
  '(allow process-info* signal mach-priv-task-port (target same-sandbox))',
  '(allow ipc-posix-sem ipc-posix-shm pseudo-tty)',
  // Java and V8 ask about the processor by writing these.
  '(allow sysctl-write (sysctl-name "kern.grade_cputype") (sysctl-name "kern.tcsm_enable"))',
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  '(allow file-write* file-ioctl (regex #"^/dev/(null|zero|u?random|stdout|stderr|ptmx|tty.*|fd/.*|dtracehelper)$"))',
  '(allow system-socket (socket-domain AF_UNIX) (socket-domain AF_SYSTEM))',
  services([
    'system.opendirectoryd.libinfo',
    'system.opendirectoryd.membership',
    'bsd.dirhelper',
    'PowerManagement.control',
  ]),
  // A dev server watches files through FSEvents.
  services(['logd', 'system.logger', 'system.notification_center', 'fonts', 'FontObjectsServer', 'FSEvents']),
]

/** TLS asks these whether a certificate is good. */
const CERTIFICATES = services(['SecurityServer', 'securityd.xpc', 'trustd.agent', 'ocspd'])

function networkRules({ network, member }: Plan): string[] {
  if (network) {
    const lookups = services(['networkd', 'SystemConfiguration.configd', 'SystemConfiguration.DNSConfiguration'])
    return ['(allow network* system-socket)', CERTIFICATES, lookups]
  }
  if (!member) return []
  return [
    CERTIFICATES,
    // A server that names no address binds to all of them.
    '(allow network-bind network-inbound (local ip "*:*"))',
    '(allow network-outbound (remote ip "localhost:*"))',
    ...(member.closedPorts ?? []).map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
  ]
}

export function seatbeltOptions(plan: Plan): string[] {
  const { layout, processes, network, socket } = plan
  const rules = layout.rules()
  // Paths go in as parameters, so that no name can be read as a part of the profile.
  const paths = rules.flatMap(({ access }, index) => {
    const where = `(subpath (param "P${index}"))`
    const writing = access === 'write' ? 'allow' : 'deny'
    // To Seatbelt a Unix socket is the network. One works where its file could be written.
    const connecting = access === 'write' || (network && access === 'read') ? 'allow' : 'deny'
    return [
      `(${access === 'hide' ? 'deny' : 'allow'} file-read* ${where})`,
      `(${writing} file-write* ${where})`,
      `(${writing} network-bind network-inbound (local unix-socket ${where}))`,
      `(${connecting} network-outbound (remote unix-socket ${where}))`,
    ]
  })
  const profile = [
    ...BASE,
    ...(processes ? ['(allow process-info* signal)'] : []),
    ...networkRules(plan),
    ...paths,
    // Finding a file's real path looks at each folder above it, hidden or not.
    '(allow file-read-metadata (vnode-type DIRECTORY))',
    ...(socket ? ['(allow network-outbound (remote unix-socket (literal (param "OWN"))))'] : []),
  ]
  const parameters = [...rules.map(({ path }, index) => `-DP${index}=${path}`), ...(socket ? [`-DOWN=${socket}`] : [])]
  return ['-p', profile.join('\n'), ...parameters, '--']
}
