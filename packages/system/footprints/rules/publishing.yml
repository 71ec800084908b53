title: Package registries
rules:
  npm:
    programs: [npm, pnpm, yarn, bun, yarn npm]
    valueFlags: [--registry, --otp, --tag, --access, -w, --workspace, --filter, -F, --prefix, -C]
    reads:
      [
        view|info|show|v,
        search,
        outdated,
        audit,
        ping,
        whoami,
        doctor,
        owner|dist-tag|dist-tags|tag|team|org ls|list,
        access list|get|ls-packages,
        token list,
        dist-tag|dist-tags,
      ]
    changes:
      [
        publish,
        unpublish,
        deprecate,
        undeprecate,
        dist-tag|dist-tags|tag add|rm|remove|set,
        owner,
        access,
        token,
        team,
        org,
        login|adduser,
        logout,
        star,
        unstar,
        profile set,
      ]
    dryRun: [publish|unpublish|deprecate --dry-run]
    reason: publishes or changes a package in a registry
    examples:
      ask: [npm publish, pnpm -r publish, npm dist-tag add x@1 latest, npm owner rm me x, yarn npm publish]
      allow: [npm publish --dry-run, npm owner ls x, npm dist-tag ls x, npm view x version]

  cargo:
    reads: [owner --list]
    changes: [publish, yank, owner, login, release -x|--execute]
    dryRun: [publish --dry-run|-n]
    reason: publishes or changes a package in a registry
    examples:
      ask: [cargo publish, cargo yank --version 1.0.0, cargo +nightly publish]
      allow: [cargo publish --dry-run, cargo owner --list]

  pypi:
    programs: [twine, flit, maturin, uv, poetry, pdm, hatch]
    changes: [upload, publish]
    dryRun: [publish --dry-run]
    reason: publishes or changes a package in a registry
    examples:
      { ask: [twine upload dist/x.whl, python -m twine upload x, uv publish], allow: [poetry publish --dry-run] }

  gem:
    reads: [search, info, owner]
    changes: [push, yank, owner -a|--add|-r|--remove]
    reason: publishes or changes a package in a registry
    examples: { ask: [gem push x.gem, gem yank x -v 1], allow: [gem owner x] }

  nuget:
    programs: [dotnet nuget, nuget]
    local: [list, locals]
    changes: [push, delete]
    reason: publishes or changes a package in a registry
    examples: { ask: [dotnet nuget push x.nupkg, nuget delete X 1.0.0], allow: [dotnet nuget locals all --clear] }

  release tools:
    programs: [semantic-release, release-it, np, cargo-release]
    otherwise: changes
    dryRun: [--dry-run, -d, --preview]
    reason: publishes a release
    examples: { ask: [npx semantic-release, release-it minor], allow: [semantic-release --dry-run] }

  goreleaser:
    changes: [release, publish, announce]
    alone: changes
    otherwise: local
    dryRun: [--snapshot, --skip=*publish*]
    reason: publishes a release
    examples: { ask: [goreleaser release --clean], allow: [goreleaser release --snapshot --clean, goreleaser check] }

  monorepo releases:
    programs: [lerna, changeset, nx, vsce, ovsx, jsr]
    local: [version --no-push, reset, clean]
    changes: [publish, unpublish, release, version --push]
    dryRun: [--dry-run]
    reason: publishes or changes a package in a registry
    examples: { ask: [lerna publish, changeset publish, vsce unpublish me.x], allow: [nx reset, nx release --dry-run] }
