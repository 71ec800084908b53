title: Programs that run another
rules:
  mise:
    programs: [mise, rtx]
    valueFlags: [-C, --cd, -E, --env, -j, --jobs]
    runs: [exec|x -c|--command SCRIPT, exec|x -- COMMAND, exec|x COMMAND]
    local: [ls, list, current, where, which, env, tasks, doctor, trust, settings]
    reads: [ls-remote, latest, outdated, search]
    changes: [implode, self-update, uninstall, prune, use -g|--global]
    dryRun: [--dry-run, -n]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [mise exec -- git push, mise x node@22 -- npm publish, mise exec -c "git push", mise implode]
      allow: [mise exec -- go test ./..., mise ls]

  asdf:
    programs: [asdf, rbenv, pyenv, nodenv, goenv, jenv, fnm, volta, proto, devbox, pixi, rye]
    valueFlags: [--using, --node, --npm, --yarn, -e, --environment]
    runs: [exec|run COMMAND]
    changes: [uninstall]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [asdf exec npm publish, volta run --node 22 npm publish, pyenv uninstall 3.11]
      allow: [rbenv exec rspec, fnm exec --using 22 npm test]

  nvm:
    programs: [nvm, rvm, direnv, envchain, chamber exec, aws-vault, envdir, sops exec-env, sops exec-file]
    valueFlags: [--duration, -d, --region]
    runs: [exec * COMMAND, exec * ... -- COMMAND, "* do COMMAND", "* ... -- COMMAND", "* COMMAND"]
    local: [allow, deny, status, reload, use, ls, list, current, export *, hook *, use *, allow *]
    changes: [remove *, rm *, rotate *, uninstall *]
    risk: other
    reason: removes a stored credential or an installed program
    examples:
      ask:
        - direnv exec . terraform destroy
        - aws-vault exec prod -- aws s3 rb s3://logs
        - chamber exec api -- rails db:drop
        - sops exec-env secrets.yml "rails db:drop"
        - aws-vault remove prod
      allow: [direnv exec . npm test, direnv allow, aws-vault exec prod -- aws s3 ls, nvm use 22]

  dotenv:
    programs: [dotenv, dotenvx, env-cmd, godotenv, foreman, honcho, overmind, varlock, summon, envconsul]
    valueFlags: [-e, -f, --file, --env-file, -v, --env, --environments, -p, --provider, -prefix]
    runs: [run|exec COMMAND, COMMAND]
    local: [list, get, set, start, encrypt, decrypt]
    examples:
      ask:
        [dotenv -e .env.test -- prisma migrate reset, dotenvx run -f .env -- rails db:drop, env-cmd knex migrate:down]
      allow: [dotenv -e .env.test -- vitest, dotenv run pytest, foreman start]

  rtk:
    programs: [rtk, corepack, xvfb-run, arch, xcrun, proxychains, proxychains4, torsocks, faketime, spring, gosu]
    valueFlags: [--sdk, -s, --server-args]
    runs: [proxy|err|test|summary COMMAND, COMMAND]
    local: [gain, init, read, discover, enable, prepare, use, stop, status]
    examples:
      ask: [rtk git push, rtk proxy gh pr merge 1, corepack pnpm publish, xcrun simctl erase all]
      allow: [rtk git status, rtk read src/main.ts, xvfb-run -a npm test]

  nix:
    programs: [nix, nix-shell, devenv, flox]
    valueFlags: [-p, --packages, -f, --file, -I]
    runs: ["--run SCRIPT", "develop|shell|activate -- COMMAND", "shell COMMAND"]
    changes: [store gc|delete, profile install|remove|upgrade|wipe-history]
    dryRun: [--dry-run]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [nix-shell -p git --run "git push", nix store gc]
      allow: [nix-shell --run "make test"]

  watchers:
    programs: [nodemon, watchexec, entr, hyperfine, nyc, c8, coverage, wait-on, retry]
    valueFlags: [-w, --watch, -e, --ext, --exts, --warmup, --runs, --reporter, --source]
    runs: [-x|--exec SCRIPT, -- COMMAND]
    otherwise: local
    examples:
      ask: [nodemon --exec "prisma migrate reset", watchexec -- git push]
      allow: [nodemon src/index.js, watchexec -e ts -- npm test]
