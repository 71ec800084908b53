title: The machine, its services and its packages
rules:
  shutdown:
    programs: [shutdown, reboot, halt, poweroff, init, telinit]
    otherwise: changes
    risk: privilege
    reason: stops the machine
    examples: { ask: [shutdown -h now, shutdown -h, reboot], allow: [shutdown --help] }

  administration:
    programs:
      [umount, swapon, swapoff, chroot, nsenter, useradd, userdel, usermod, adduser, deluser, groupadd, groupdel,
       passwd, chpasswd, chsh, visudo, modprobe, insmod, rmmod, setcap, chattr, mknod, update-alternatives,
       update-grub, grub-install, nix-collect-garbage, sysadminctl]
    looks: [--show, --list, --display, --query]
    otherwise: changes
    risk: privilege
    examples: { ask: [userdel app, umount /mnt/data], allow: [swapon --show, update-alternatives --list editor] }

  firewall:
    programs: [iptables, ip6tables, nft, ufw, firewall-cmd, pfctl]
    looks: [-L|--list|-S|--list-rules, list, status, show, --list-*|--state|--get-*]
    changes: [-F|--flush|-X|-A|-D|-I|-P]
    otherwise: changes
    risk: privilege
    examples: { ask: [iptables -F, ufw reset, nft flush ruleset], allow: [iptables -nvL, ufw status verbose] }

  ip:
    changes: ["* add|del|delete|set|flush|change|replace"]
    runs: [netns exec * COMMAND]
    otherwise: looks
    risk: privilege
    examples: { ask: [ip link set eth0 down, ip route flush all], allow: [ip addr show, ip -br link] }

  mount:
    valueFlags: [-t]
    alone: looks
    changes: [-a|--all]
    otherwise: changes
    risk: privilege
    examples: { ask: [mount /dev/sdz1 /mnt, mount -a], allow: [mount, mount -t ext4] }

  sysctl:
    changes: ["... *=*", -w|-p|--system|--load]
    otherwise: looks
    risk: privilege
    examples: { ask: [sysctl -w vm.swappiness=1, sysctl vm.swappiness=1], allow: [sysctl -n hw.ncpu, sysctl -a] }

  crontab:
    valueFlags: [-u]
    looks: [-l]
    changes: [-r]
    otherwise: changes
    risk: schedule
    examples: { ask: [crontab -r, crontab jobs.txt], allow: [crontab -l, crontab -u app -l] }

  at:
    programs: [at, atrm, batch, systemd-run, schtasks]
    looks: [-l]
    otherwise: changes
    risk: schedule
    examples: { ask: [at midnight], allow: [at -l] }

  systemctl enable:
    programs: [systemctl enable, launchctl enable, launchctl load, launchctl bootstrap, launchctl submit]
    otherwise: changes
    risk: schedule
    examples: { ask: [systemctl --user enable app], allow: [systemctl enable --help] }

  systemctl:
    programs: [systemctl, launchctl, timedatectl, hostnamectl, loginctl, supervisorctl]
    valueFlags: [-t, --type, --state, -p, --property, -c]
    local: [status, show, cat, is-*, list, list-*, print, print-*, get-default, getenv, version, tail]
    otherwise: verbs
    risk: privilege
    examples:
      ask: [systemctl stop nginx, launchctl bootout gui/501/app, supervisorctl restart all]
      allow: [systemctl status nginx, systemctl --user list-units, launchctl list]

  service:
    looks: ["* status", --status-all]
    otherwise: changes
    risk: privilege
    examples: { ask: [service postgresql stop], allow: [service postgresql status] }

  journalctl:
    changes: [--vacuum-*|--rotate|--flush]
    otherwise: local
    risk: privilege
    reason: deletes the system's logs
    examples: { ask: [journalctl --vacuum-time=1d], allow: [journalctl -u app -n 50] }

  tmux:
    programs: [tmux, screen, zellij]
    valueFlags: [-L, -S, -t, -F, -f]
    local:
      [ls, list-*, lsw, lsp, capture-pane|capturep, has-session|has, display-message|display, show, show-*, info,
       -ls|-list]
    changes: ["* ... *;"]
    otherwise: changes
    risk: process
    reason: controls terminals outside this command
    examples:
      ask: [tmux kill-server, tmux send-keys -t dev Enter, screen -X quit, 'tmux ls \; kill-server']
      allow: [tmux capture-pane -p -t dev, tmux -L work list-sessions, tmux -V, screen -ls]

  pm2:
    programs: [pm2, forever]
    local: [list|ls|l|status|jlist, logs|log, show|describe|info, monit, env]
    otherwise: verbs
    risk: process
    examples: { ask: [pm2 delete all, pm2 start app.js], allow: [pm2 logs api --lines 50, pm2 list] }

  apt:
    programs: [apt, apt-get, dnf, yum, zypper, apk, snap, flatpak, brew, port, winget, choco, scoop, mas]
    local:
      [list|ls, show, search, info, policy, outdated, deps, depends, uses, leaves, provides, config, doctor, desc,
       cat, services list|info, bundle check|list, tap-info, history, check-update, repolist, shellenv, which,
       changelog, --prefix|--cellar|--repository|--cache]
    reads: [download, source, fetch, livecheck]
    changes: [services start|stop|restart|run|kill|cleanup, history undo|rollback]
    otherwise: verbs
    dryRun: [--dry-run, --simulate, install|remove|purge|upgrade|autoremove -s, cleanup -n]
    risk: privilege
    reason: changes the machine's packages
    examples:
      ask: [apt-get install -y jq, brew uninstall postgresql, brew services stop redis, brew cleanup]
      allow: [brew services list, brew --prefix openssl, apt list --installed, apt-get remove -s jq]

  dpkg:
    local: [-l|-L|-s|-S|--list|--listfiles|--status|--search|--print-architecture|--get-selections]
    otherwise: changes
    risk: privilege
    reason: changes the machine's packages
    examples: { ask: [dpkg -i x.deb], allow: [dpkg -l] }

  rpm:
    programs: [rpm, pacman]
    local: [-q*|-Q*|-Ss|-Si|--query]
    otherwise: changes
    risk: privilege
    reason: changes the machine's packages
    examples: { ask: [pacman -Rns jq, rpm -e jq], allow: [rpm -qa, pacman -Qi jq] }

  apt-cache:
    programs: [dpkg-query, apt-cache]
    otherwise: local
    examples: { allow: [apt-cache policy jq] }

  defaults:
    programs: [defaults, gsettings, dconf]
    valueFlags: [-host]
    looks: [read, read-type, domains, find, get, list, list-*, dump]
    otherwise: verbs
    risk: privilege
    reason: changes the user's settings
    examples:
      ask: [defaults delete com.example.app, defaults -currentHost write -g Key -bool true, gsettings reset a b]
      allow: [defaults read com.apple.dock]

  macos:
    programs:
      [csrutil, spctl, tccutil, pmset, nvram, networksetup, systemsetup, scutil, dscl, softwareupdate, fdesetup,
       xcode-select, mdutil, pkgutil]
    looks:
      [status, -g|-p|-l|-s|--list|--print-path|--status|--assess|--get|--dns|--proxy|--pkgs|--pkg-info|--files,
       -get*|-list*|-read|-search]
    changes: [--switch|--set|--forget|-delete|-set*]
    otherwise: changes
    risk: privilege
    examples:
      ask: [tccutil reset All, csrutil disable, dscl . -delete /Users/app, pkgutil --forget com.example.app]
      allow: [csrutil status, pmset -g, networksetup -listallhardwareports, xcode-select -p, dscl . -read /Users/app]
