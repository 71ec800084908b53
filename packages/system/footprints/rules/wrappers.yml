title: Programs that run another
rules:
  mise:
    programs: [mise, rtx]
    valueFlags: [-C, --cd, -E, --env, -j, --jobs]
    runs: [exec|x -c|--command SCRIPT, exec|x -- COMMAND, exec|x COMMAND]
    local: [ls, list, current, where, which, env, tasks ls|info|deps, doctor, trust, settings, cache, unuse]
    reads: [ls-remote, latest, outdated, search]
    changes: [implode, self-update, uninstall, prune, use|unuse -g|--global]
    dryRun: [--dry-run, -n]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [mise exec -- git push, mise x node@22 -- npm publish, mise exec -c "git push", mise implode]
      allow: [mise exec -- go test ./..., mise ls]

  version managers:
    programs: [asdf, rbenv, pyenv, nodenv, goenv, jenv, plenv, phpenv, fnm, volta, proto, aqua]
    valueFlags: [--using, --node, --npm, --yarn]
    runs: [exec|run COMMAND]
    changes: [uninstall, plugin remove, virtualenv-delete]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [asdf exec npm publish, volta run --node 22 npm publish, pyenv uninstall 3.11]
      allow: [rbenv exec rspec, fnm exec --using 22 npm test]

  nvm:
    runs: [exec *.*|v*|1*|2*|lts/*|stable|default COMMAND, exec COMMAND]
    local: [use, ls, list, current, which, cache]
    changes: [uninstall]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples: { ask: [nvm exec 22 npm publish, nvm uninstall 18], allow: [nvm use 22, nvm exec 22 npm test] }

  rvm:
    runs: ["* do COMMAND"]
    local: [use, list, current, info]
    changes: [remove, uninstall, implode, gemset delete|empty]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples: { ask: [rvm 3.3 do gem push x.gem, rvm implode], allow: [rvm 3.3 do rspec, rvm use 3.3] }

  project environments:
    programs: [devbox, pixi, rye]
    valueFlags: [-e, --environment, -c, --config, --manifest-path]
    runs: [exec|run COMMAND]
    local: [add, remove|rm, clean, list, info]
    changes: [uninstall, global add|install|remove|rm|uninstall, self uninstall, publish, upload]
    risk: privilege
    reason: publishes a package, or changes programs that are installed outside the project
    examples:
      ask: [devbox run -- git push, pixi global uninstall jq, rye publish]
      allow: [pixi run pytest, pixi remove numpy, devbox rm jq]

  nix:
    programs: [nix, nix-shell, devenv, flox]
    valueFlags: [-p, --packages, -f, --file, -I]
    runs: [--run|--command SCRIPT, develop|shell|activate -- COMMAND, shell COMMAND]
    changes: [store gc|delete, profile add|install|remove|upgrade|wipe-history]
    dryRun: [--dry-run]
    risk: privilege
    reason: changes programs that are installed outside the project
    examples:
      ask: [nix-shell -p git --run "git push", nix store gc]
      allow: [nix-shell --run "make test"]

  nix develop:
    programs: [nix develop, nix shell]
    runs: [-c|--command COMMAND, "* -c|--command COMMAND", -- COMMAND]
    otherwise: local
    examples:
      ask: [nix develop -c git push, "nix shell nixpkgs#git --command git push"]
      allow: [nix develop --command npm test]

  direnv:
    runs: [exec * COMMAND]
    otherwise: local
    examples: { ask: [direnv exec . git push], allow: [direnv exec . npm test, direnv allow, direnv prune] }

  aws-vault:
    valueFlags: [-d, --duration, --region, --backend, --prompt, -t, --mfa-token]
    runs: [exec * ... -- COMMAND, exec * COMMAND]
    local: [list|ls, clear, export]
    changes: [remove|rm, rotate]
    risk: other
    reason: removes or replaces a stored credential
    examples:
      ask: [aws-vault exec prod -- git push, aws-vault remove prod]
      allow: [aws-vault exec prod -- npm test, aws-vault list]

  named environments:
    programs: [envchain, envdir, chamber exec, sops exec-env, sops exec-file]
    runs: ["* ... -- COMMAND", "* COMMAND"]
    examples:
      ask: ["chamber exec api -- rails db:drop", 'sops exec-env secrets.yml "rails db:drop"', envdir env git push]
      allow: [envchain aws npm test]

  dotenv:
    programs: [dotenv, dotenvx, env-cmd, godotenv, varlock, summon, envconsul]
    valueFlags: [-e, -f, --file, --env-file, -v, --env, --environments, -p, --provider, -prefix]
    runs: [run|exec COMMAND, COMMAND]
    local: [list, get, set, encrypt, decrypt]
    examples:
      ask: [dotenv -e .env.test -- prisma migrate reset, "dotenvx run -f .env -- rails db:drop", env-cmd git push]
      allow: [dotenv -e .env.test -- vitest, dotenv run pytest]

  procfile runners:
    programs: [foreman, honcho, overmind, forego, nf]
    valueFlags: [-e, --env, -f, --procfile]
    runs: [run|exec COMMAND]
    local: [start, check]
    examples: { ask: ["foreman run rails db:drop"], allow: [foreman start, honcho run pytest] }

  rtk:
    runs: [proxy|err|test|summary COMMAND, COMMAND]
    local: [gain, init, read, discover]
    examples: { ask: [rtk git push, rtk proxy gh pr merge 1], allow: [rtk git status, rtk read src/main.ts] }

  corepack:
    runs: [COMMAND]
    local: [enable, disable, prepare, use, install, up, pack, cache]
    examples: { ask: [corepack pnpm publish], allow: [corepack enable, corepack pnpm test] }

  spring:
    runs: [COMMAND]
    local: [stop, status, binstub]
    examples: { ask: ["spring rails db:drop"], allow: [spring stop, spring rspec] }

  xcrun:
    valueFlags: [--sdk, -sdk, --toolchain, -f, --find]
    runs: [COMMAND]
    examples: { ask: [xcrun simctl erase all], allow: [xcrun --sdk iphoneos clang main.c] }

  xvfb-run:
    valueFlags: [-s, --server-args, -n, --server-num, -e, --error-file, -f, --auth-file]
    runs: [COMMAND]
    examples: { ask: [xvfb-run -a npm publish], allow: [xvfb-run -a npm test] }

  proxies:
    programs: [proxychains, proxychains4, torsocks, tsocks]
    valueFlags: [-f]
    runs: [COMMAND]
    examples: { ask: [proxychains4 -q git push], allow: [torsocks git fetch] }

  plain wrappers:
    programs: [fakeroot, eatmydata, rlwrap, dbus-run-session, systemd-inhibit, valgrind, tini, dumb-init]
    runs: [COMMAND]
    examples: { ask: [eatmydata git push, tini -- npm publish], allow: [valgrind --leak-check=full ./app] }

  wrappers with an operand:
    programs: [faketime, gosu, su-exec, setuidgid, chrt]
    runs: ["* COMMAND"]
    examples: { ask: [gosu app git push, faketime 2030-01-01 npm publish], allow: [faketime 2030-01-01 npm test] }

  watchers:
    programs: [nodemon, watchexec, onchange, reflex, wait-on]
    valueFlags: [-w, --watch, -e, --ext, --exts]
    runs: [-x|--exec SCRIPT, -- COMMAND]
    otherwise: local
    examples:
      ask: [nodemon --exec "prisma migrate reset", watchexec -- git push]
      allow: [nodemon src/index.js, watchexec -e ts -- npm test]

  repeaters:
    programs: [entr, retry, hyperfine]
    valueFlags: [-w, --warmup, --runs, --times, --delay, --export-json, --export-markdown]
    runs: [--prepare|--setup|--cleanup SCRIPT, COMMAND]
    otherwise: local
    examples: { ask: [retry --times 3 git push, hyperfine "git push"], allow: [entr -c npm test] }

  coverage:
    programs: [nyc, c8, coverage]
    valueFlags: [-r, --reporter, --source, --include, --exclude]
    runs: [-- COMMAND]
    otherwise: local
    examples: { ask: [c8 -- npm publish], allow: [coverage erase, nyc mocha] }
