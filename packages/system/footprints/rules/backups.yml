title: Backups and snapshots
rules:
  # Files

  restic:
    programs: [restic, rustic, resticprofile, autorestic]
    valueFlags: [-r, --repo, --repository, --repository-file, -p, --password-file, --password-command, -o, --cache-dir]
    local: [generate|cache]
    reads: [snapshots|ls|list|find|diff|stats|check|cat|dump|mount|version|info|repoinfo, key list]
    otherwise: changes
    alone: looks
    dryRun: [--dry-run, backup|forget|prune|rewrite -n]
    reason: may change backups or overwrite files from them
    examples:
      ask: [restic -r /srv/backup forget --keep-last 1 --prune, restic restore latest --target /, restic backup logs]
      allow: [restic snapshots, restic forget --keep-last 1 --dry-run]

  borg:
    valueFlags: [-r, --repo, --remote-path, --rsh, --lock-wait]
    reads: [list|info|diff|check|mount|umount|export-tar|repo-list|repo-info|rlist|rinfo|version, key export]
    changes: [check --repair]
    otherwise: changes
    alone: looks
    dryRun: [--dry-run, create|delete|prune|extract|recreate -n]
    reason: may change backups or overwrite files from them
    examples:
      ask: [borg prune --list --keep-daily 7 repo, borg check --repair repo, "borg extract repo::monday"]
      allow: [borg list repo, borg prune -n --keep-daily 7 repo]

  borgmatic:
    valueFlags: [-c, --config, -v, --verbosity, --repository, --archive]
    local: [config generate|validate|show]
    reads: [list|info|diff|check|mount|umount|export-tar|repo-list|repo-info|rlist|rinfo]
    changes: [check --repair, ... create|prune|compact|delete|repo-delete|extract|restore|recreate]
    otherwise: changes
    dryRun: [--dry-run, -n]
    reason: may change backups or overwrite files from them
    examples: { ask: [borgmatic, borgmatic check prune], allow: [borgmatic repo-list, borgmatic prune --dry-run] }

  kopia:
    valueFlags: [--config-file, -p, --password]
    reads: [mount]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change backups or overwrite files from them
    examples: { ask: [kopia snapshot delete k1 --delete, kopia maintenance run --full], allow: [kopia snapshot list] }

  duplicity:
    reads: [collection-status|list-current-files|verify]
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change backups or overwrite files from them
    examples:
      ask: ["duplicity remove-older-than 1M --force s3://backup", "duplicity /home s3://backup"]
      allow: ["duplicity collection-status s3://backup"]

  duplicacy:
    reads: [list|check|cat|diff|history|info]
    otherwise: changes
    alone: looks
    dryRun: [-dry-run]
    reason: may change backups or overwrite files from them
    examples: { ask: ["duplicacy prune -keep 0:30"], allow: [duplicacy list, "duplicacy prune -dry-run -keep 0:30"] }

  tarsnap:
    valueFlags: [-f, --keyfile, --cachedir]
    reads: [--list-archives|--print-stats|-t]
    changes: [-c|-d|-x|--nuke|--fsck-prune]
    otherwise: changes
    dryRun: [-c --dry-run]
    reason: may change backups or overwrite files from them
    examples: { ask: [tarsnap -d --print-stats -f monday, tarsnap --nuke], allow: [tarsnap --list-archives] }

  rsnapshot:
    valueFlags: [-c]
    looks: [configtest|du|diff]
    otherwise: changes
    dryRun: [-t]
    reason: may change backups or overwrite files from them
    examples: { ask: [rsnapshot daily], allow: [rsnapshot -t daily, rsnapshot configtest] }

  rdiff-backup:
    reads: [list|verify|compare|info, --list-increments|--list-increment-sizes|--verify|--compare]
    otherwise: changes
    reason: may change backups or overwrite files from them
    examples: { ask: [rdiff-backup --remove-older-than 2W backup], allow: [rdiff-backup list increments backup] }

  backup clients:
    programs: [bup, bupstash, proxmox-backup-client, proxmox-backup-manager, duplicati-cli, plakar]
    changes: [backup|save|gc]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change backups or overwrite files from them
    examples: { ask: [bupstash rm id=1, bup save logs], allow: [proxmox-backup-client snapshot list] }

  # Clusters and databases

  velero:
    valueFlags: [-n, --namespace, --kubeconfig, --kubecontext]
    reads: [backup|restore|schedule get|describe|logs|download]
    otherwise: verbs
    dryRun: [install --dry-run]
    reason: may change backups or restore a cluster from them
    examples:
      ask: [velero backup delete nightly --confirm, velero restore create --from-backup nightly]
      allow: [velero restore describe nightly, velero backup get]

  pgbackrest:
    valueFlags: [--stanza, --config, --repo, --type, --set]
    reads: [info|check|verify|version|repo-ls|repo-get]
    otherwise: changes
    alone: looks
    dryRun: [expire --dry-run]
    reason: may change backups or restore a database from them
    examples: { ask: [pgbackrest --stanza=main --delta restore], allow: [pgbackrest --stanza=main info] }

  wal-g:
    valueFlags: [--config]
    reads: [backup-list|wal-show|wal-verify|delete, st ls|cat]
    changes: [delete --confirm]
    otherwise: changes
    alone: looks
    reason: may change backups or restore a database from them
    examples:
      ask: [wal-g delete retain 3 --confirm, wal-g backup-fetch data LATEST]
      allow: [wal-g backup-list, wal-g delete retain 3]

  barman:
    valueFlags: [-c, --config, -f, --format]
    reads: [list-*|show-*, check|status|diagnose|replication-status|verify|verify-backup]
    otherwise: changes
    alone: looks
    reason: may change backups or restore a database from them
    examples: { ask: [barman delete main oldest, barman cron], allow: [barman list-backups main] }

  barman-cloud:
    programs: [barman-cloud-backup, barman-cloud-backup-delete, barman-cloud-restore]
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change backups or restore a database from them
    examples:
      ask: ["barman-cloud-backup-delete -b 1 s3://backup main"]
      allow: ["barman-cloud-backup-delete --dry-run -b 1 s3://backup main"]

  database backups:
    programs: [pg_probackup, pbm, clickhouse-backup, cbbackupmgr]
    reads: [tables]
    changes: [backup]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change backups or restore a database from them
    examples: { ask: [pg_probackup delete -B backup --delete-expired, pbm restore nightly], allow: [pbm list] }

  xtrabackup:
    programs: [xtrabackup, mariabackup, mariadb-backup]
    reads: [--backup]
    otherwise: changes
    reason: may change backups or restore a database from them
    examples: { ask: [xtrabackup --copy-back --target-dir=backup], allow: [xtrabackup --backup --target-dir=backup] }

  litestream:
    reads: [databases|generations|snapshots|wal|ltx|status|version]
    otherwise: changes
    alone: looks
    reason: may change backups or restore a database from them
    examples: { ask: [litestream restore app.db, litestream replicate], allow: [litestream snapshots app.db] }

  gitlab-backup:
    programs: [gitlab-backup, ghe-restore]
    otherwise: changes
    reason: may change backups or restore a server from them
    examples: { ask: [gitlab-backup restore], allow: [gitlab-backup --help] }

  # Snapshots of this machine

  tmutil:
    looks:
      - list*|latestbackup|machinedirectory|destinationinfo|status|currentphase|version
      - isexcluded|compare|calculatedrift|uniquesize|verifychecksums
    otherwise: changes
    alone: looks
    risk: device
    reason: may change this machine's snapshots or restore one
    examples: { ask: [tmutil deletelocalsnapshots /, tmutil disable], allow: [tmutil listlocalsnapshots /] }

  snapper:
    valueFlags: [-c, --config]
    looks: [list|ls|list-configs|get-config|status|diff|xadiff]
    otherwise: changes
    alone: looks
    risk: device
    reason: may change this machine's snapshots or restore one
    examples: { ask: [snapper -c root delete 4, snapper undochange 1..2], allow: [snapper -c root list] }

  timeshift:
    looks: [--list|--list-snapshots|--list-devices]
    changes: [--create|--check|--restore|--delete|--delete-all]
    otherwise: changes
    risk: device
    reason: may change this machine's snapshots or restore one
    examples: { ask: [timeshift --delete-all], allow: [timeshift --list] }

  btrbk:
    valueFlags: [-c, --config]
    looks: [list|ls|stats|usage|origin|diff|extents|config|dryrun]
    otherwise: changes
    alone: looks
    dryRun: [--dry-run, -n]
    risk: device
    reason: may change this machine's snapshots or restore one
    examples: { ask: [btrbk prune], allow: [btrbk -n run, btrbk list snapshots] }

  sanoid:
    programs: [sanoid, syncoid, zfs-auto-snapshot]
    looks: [--monitor-*]
    changes: [--cron|--take-snapshots|--prune-snapshots]
    otherwise: changes
    dryRun: [--readonly, --dry-run]
    risk: device
    reason: may change this machine's snapshots or restore one
    examples: { ask: [sanoid --prune-snapshots, syncoid tank/a tank/b], allow: [sanoid --monitor-health] }
