import { fetches, harmless, opaque, type Rule, risky, type Table } from '../program.ts'

const changesSystem = risky('privilege', "changes the system's set-up")
const schedules = risky('schedule', 'leaves something that runs later on its own')

/** Applies `rule` unless the arguments, joined by spaces, match `readOnly`. */
function unless(readOnly: RegExp, rule: Rule): Rule {
  return (run) => readOnly.test(run.args.join(' ')) || rule(run)
}

export const system: Table = {
  'pkill killall killall5 skill renice taskkill': risky('process', 'signals processes by name', harmless),
  fuser: (run) =>
    run.args.some((word) => /^-\w*k|^--kill/.test(word)) && run.risk('process', 'ends the users of a file or port'),
  'shutdown reboot halt poweroff init telinit': risky('privilege', 'stops the machine'),
  'mkfs mke2fs mkswap fdisk sfdisk gdisk sgdisk parted wipefs blkdiscard cryptsetup diskutil hdparm losetup lvremove vgremove zpool zfs':
    risky('device', 'changes a disk'),
  [`umount swapon swapoff chroot nsenter useradd userdel usermod adduser deluser groupadd groupdel passwd chpasswd chsh
    visudo modprobe insmod rmmod iptables ip6tables nft ufw setcap chattr mknod update-alternatives csrutil`]:
    changesSystem,
  mount: unless(/^$/, changesSystem),
  sysctl: unless(/^(-[an] ?)?[\w.]*$/, changesSystem),
  crontab: unless(/^-l$/, schedules),
  'at batch systemd-run schtasks': schedules,
  'systemctl launchctl': {
    commands: {
      'status show cat is-active is-enabled is-failed list list-units list-timers list-unit-files print': opaque,
      'enable load bootstrap submit': schedules,
    },
    otherwise: changesSystem,
  },
  service: unless(/^\S+ status$/, changesSystem),
  'tmux screen': risky('process', 'controls terminals outside this command'),
  'apt apt-get dnf yum zypper apk snap brew port': {
    commands: { 'list show search info policy outdated deps': opaque },
    otherwise: risky('privilege', "changes the machine's packages", fetches),
    alone: opaque,
  },
  dpkg: unless(/^(-[lLsS]|--list)( |$)/, changesSystem),
  'rpm pacman': unless(/^-[qQ]/, changesSystem),
}
