title: Disks, volumes and file systems
rules:
  formatters:
    programs: [mkfs, mkswap, newfs, mkdosfs, mkntfs, mkexfatfs, blkdiscard, nwipe, scrub, sg_format, sg_sanitize]
    otherwise: changes
    risk: device
    reason: erases a disk
    examples: { ask: [mkfs.xfs -f /dev/sdz1, mkfs.vfat -n BOOT /dev/sdz1, mkswap /dev/sdz2], allow: [mkfs --help] }

  mke2fs:
    programs: [mke2fs, mkfs.ext2, mkfs.ext3, mkfs.ext4]
    otherwise: changes
    dryRun: [-n]
    risk: device
    reason: erases a disk
    examples: { ask: [mkfs.ext4 /dev/sdz1], allow: [mke2fs -n /dev/sdz1] }

  fdisk:
    programs: [fdisk, gdisk, cfdisk, cgdisk, fixparts]
    looks: [-l|--list|-x|--list-details]
    otherwise: changes
    risk: device
    examples: { ask: [fdisk /dev/sdz], allow: [fdisk -l, gdisk -l /dev/sdz] }

  sfdisk:
    looks: [-l|--list|-d|--dump|-J|--json|-F|--list-free|-s|--show-size|-V|--verify|-T|--list-types]
    changes: [--delete]
    otherwise: changes
    dryRun: [-n|--no-act]
    risk: device
    examples: { ask: [sfdisk --delete /dev/sdz 1, sfdisk /dev/sdz], allow: [sfdisk -d /dev/sdz] }

  sgdisk:
    looks: [-p|--print|-i|--info|-v|--verify|-L|--list-types|-O|--print-mbr]
    changes:
      - -Z|-z|-o|-n|-d|-t|-c|-g|-G|-e|-l|-R|-m|-h|-s|-r|-u|-U|-A
      - --zap*|--clear|--new|--largest-new|-N|--delete|--typecode|--change-name|--load-backup|--replicate
      - --mbrtogpt|--gpttombr|--randomize-guids|--move-*|--sort|--transpose|--hybrid|--attributes|--*-guid
    otherwise: changes
    dryRun: [-P|--pretend]
    risk: device
    examples: { ask: [sgdisk --zap-all /dev/sdz, sgdisk -p -d 1 /dev/sdz], allow: [sgdisk -p /dev/sdz] }

  parted:
    valueFlags: [-a, --align]
    looks: [-l|--list, ... print|p|align-check]
    changes: [... mklabel|mktable|mkpart|rm|resizepart|set|toggle|name|rescue|type|disk_set|disk_toggle]
    otherwise: changes
    risk: device
    examples:
      ask: [parted -s /dev/sdz mklabel gpt, parted /dev/sdz rm 1 print]
      allow: [parted -l, parted /dev/sdz unit s print]

  wipefs:
    changes: [-a|--all|-o|--offset]
    otherwise: looks
    dryRun: [-n|--no-act]
    risk: device
    reason: erases a disk's signatures
    examples: { ask: [wipefs -af /dev/sdz], allow: [wipefs /dev/sdz, wipefs -a -n /dev/sdz] }

  cryptsetup:
    programs: [cryptsetup, veritysetup, integritysetup]
    valueFlags: [--type, -d, --key-file, --header, -S, --key-slot]
    looks: [status, luksDump|bitlkDump|tcryptDump|dump, isLuks, benchmark, verify]
    otherwise: changes
    dryRun: [open|luksOpen --test-passphrase]
    risk: device
    examples: { ask: [cryptsetup luksFormat /dev/sdz, cryptsetup erase /dev/sdz], allow: [cryptsetup luksDump x] }

  diskutil:
    looks: [list, info|information, activity, listFilesystems, verifyVolume|verifyDisk, apfs|cs|ar|appleRAID list*]
    otherwise: changes
    alone: looks
    risk: device
    examples:
      ask: [diskutil eraseDisk APFS Empty disk9, diskutil apfs deleteVolume disk9s1]
      allow: [diskutil list, diskutil apfs listSnapshots /]

  hdiutil:
    looks: [info, imageinfo, isencrypted, verify, checksum, pmap, plugins]
    local: [create, convert, makehybrid, attach|mount, detach|unmount|eject]
    otherwise: changes
    risk: device
    examples: { ask: [hdiutil burn x.iso, hdiutil erasekeys x.dmg], allow: [hdiutil info, hdiutil attach app.dmg] }

  asr:
    looks: [info, version]
    otherwise: changes
    risk: device
    examples: { ask: [asr restore --source x.dmg --target /Volumes/X --erase], allow: [asr info --source x.dmg] }

  hdparm:
    looks: [-I|-i|-C|-g|-t|-T]
    changes: [--security-*|--trim-*|--sanitize-*|--dco-restore|--write-sector|--make-bad-sector|--fwdownload*, -N|-W]
    otherwise: changes
    risk: device
    examples: { ask: [hdparm --security-erase x /dev/sdz], allow: [hdparm -I /dev/sdz, hdparm -tT /dev/sdz] }

  losetup:
    looks: [-a|--all|-l|--list|-j|--associated]
    changes: [-d|--detach|-D|--detach-all]
    alone: looks
    otherwise: changes
    risk: device
    examples: { ask: [losetup -D, losetup -f disk.img], allow: [losetup -a, losetup -f] }

  disk reports:
    programs: [lvs, vgs, pvs, lvdisplay, vgdisplay, pvdisplay, lvscan, vgscan, pvscan, blkid, findmnt, dumpe2fs]
    otherwise: looks
    examples: { allow: [lvs -a, blkid /dev/sdz] }

  logical volumes:
    programs: [pvcreate, pvremove, pvmove, pvresize, pvchange, vgcreate, vgremove, vgextend, vgreduce, vgchange,
      vgrename, vgmerge, vgsplit, vgcfgrestore, lvcreate, lvremove, lvextend, lvreduce, lvresize, lvrename, lvchange,
      lvconvert]
    otherwise: changes
    dryRun: [-t|--test]
    risk: device
    examples: { ask: [pvremove /dev/sdz, lvreduce -L 1G vg/data], allow: [lvremove --test vg/data] }

  lvm:
    looks: [lvs|vgs|pvs, lvdisplay|vgdisplay|pvdisplay, lvscan|vgscan|pvscan, fullreport, version]
    otherwise: changes
    dryRun: [-t|--test]
    risk: device
    examples: { ask: [lvm lvremove vg/data], allow: [lvm lvs] }

  device mapper:
    programs: [dmsetup, gpart, geom]
    looks: [ls, info, status, table, deps, targets, version, show, list, disk list]
    otherwise: changes
    risk: device
    examples: { ask: [dmsetup remove_all, gpart destroy -F da9], allow: [dmsetup ls, gpart show] }

  mdadm:
    looks: [-D|--detail|-E|--examine|-Q|--query|--detail-platform]
    changes: [--zero-superblock|--create|--stop|--fail|--remove|--grow]
    otherwise: changes
    risk: device
    examples: { ask: [mdadm --zero-superblock /dev/sdz], allow: [mdadm --detail --scan] }

  zpool:
    looks: [list, status, iostat, get, history, version]
    otherwise: changes
    dryRun: [create|add|remove|split -n]
    risk: device
    examples: { ask: [zpool destroy tank, zpool labelclear /dev/sdz], allow: [zpool status, zpool add -n tank sdz] }

  zfs:
    looks: [list, get, diff, holds, userspace, groupspace, version]
    local: [send]
    otherwise: changes
    dryRun: [destroy|create|receive|recv -n|-nv|-vn|-nvr|-rnv|-nrv|-rn|-nr]
    risk: device
    examples: { ask: [zfs destroy -r tank/data, zfs rollback tank@old], allow: [zfs list, zfs destroy -nv tank@old] }

  btrfs:
    looks:
      - filesystem|fi show|df|du|usage
      - subvolume|subvol|sub list|show|get-default
      - device|dev usage|stats
      - scrub|balance|replace status
      - qgroup show
      - property get|list
      - inspect-internal|check|version
    changes: [check --repair|--init-csum-tree|--init-extent-tree|--clear-space-cache]
    otherwise: changes
    risk: device
    examples:
      ask: [btrfs subvolume delete /data, btrfs check --repair /dev/sdz]
      allow: [btrfs fi show, btrfs check /dev/sdz]

  nvme:
    looks: [list, list-*, id-*, "*-log", get-*, show-*, version]
    otherwise: changes
    risk: device
    examples: { ask: [nvme format /dev/nvme9n1, nvme sanitize /dev/nvme9], allow: [nvme smart-log /dev/nvme9] }

  fsck:
    programs: [fsck, e2fsck, dosfsck, xfs_repair, ntfsfix, fsck_apfs, fsck_hfs]
    looks: [-n|-N|--no-action]
    otherwise: changes
    risk: device
    examples: { ask: [fsck -y /dev/sdz1, xfs_repair -L /dev/sdz1], allow: [e2fsck -fn /dev/sdz1] }

  tune2fs:
    looks: [-l]
    otherwise: changes
    risk: device
    examples: { ask: [tune2fs -O ^has_journal /dev/sdz1], allow: [tune2fs -l /dev/sdz1] }

  resizers:
    programs: [resize2fs, xfs_growfs, growpart, ntfsresize, fatresize]
    looks: [-P|--info|--no-action|--dry-run]
    otherwise: changes
    risk: device
    examples: { ask: [resize2fs /dev/sdz1 1G], allow: [resize2fs -P /dev/sdz1, growpart --dry-run /dev/sdz 1] }

  debugfs:
    changes: [-w]
    otherwise: local
    risk: device
    examples: { ask: [debugfs -w /dev/sdz1], allow: [debugfs -R stats /dev/sdz1] }

  badblocks:
    changes: [-w|-n]
    otherwise: local
    risk: device
    examples: { ask: [badblocks -wsv /dev/sdz], allow: [badblocks -sv /dev/sdz] }

  smartctl:
    changes: [-s|--smart|--set|-t|--test|-o|--offlineauto|-S|--saveauto|-X|--abort]
    otherwise: looks
    risk: device
    examples: { ask: [smartctl -s off /dev/sdz], allow: [smartctl -a /dev/sdz, smartctl --scan] }

  image writers:
    programs: [ddrescue, dcfldd, dc3dd, bmaptool, rpi-imager, ventoy]
    changes: [... /dev/*|of=/dev/*]
    otherwise: local
    risk: device
    examples: { ask: [bmaptool copy x.img /dev/sdz, dcfldd if=x.img of=/dev/sdz], allow: [bmaptool create x.img] }

  ceph:
    valueFlags: [-c, --conf, --cluster, --id, -n, --name, -f, --format]
    reads: [-s|-w, status, health, df, versions, osd tree|df|stat|lspools|perf, mon|pg|mds stat, orch ps]
    changes: [osd out|in|lost]
    otherwise: verbs
    risk: device
    reason: changes a storage cluster
    examples: { ask: [ceph osd pool delete data data, ceph osd out 3], allow: [ceph -s, ceph osd pool ls] }

  cluster storage:
    programs: [rbd, rados, ceph-volume, gluster, linstor, drbdadm]
    valueFlags: [-p, --pool, -c, --conf, --cluster, --id]
    reads: [du, df, lspools, showmapped, children, stat, inventory]
    changes: [lvm zap, flatten]
    otherwise: verbs
    risk: device
    reason: changes a storage cluster
    examples:
      ask: [rbd rm data/disk, rbd snap purge data/disk, ceph-volume lvm zap /dev/sdz, gluster volume delete data]
      allow: [rbd ls -p data, rados df, gluster volume info]

  stratis:
    looks: [pool|filesystem|fs|blockdev|key list, report, daemon version]
    otherwise: changes
    risk: device
    examples: { ask: [stratis pool destroy data], allow: [stratis pool list] }
