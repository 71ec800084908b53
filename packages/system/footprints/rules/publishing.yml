title: Package registries
rules:
  npm:
    programs: [npm, pnpm, yarn, bun, yarn npm]
    valueFlags: [--registry, --otp, --tag, --access, -w, --workspace, --filter, -F, --prefix, -C]
    local: [publish --dry-run]
    reads:
      - owner|dist-tag|dist-tags|tag|team|org ls|list
      - access list|get|ls-packages
      - token list
      - dist-tag|dist-tags
    changes:
      - publish|unpublish|deprecate|undeprecate
      - dist-tag|dist-tags|tag add|rm|remove|set
      - owner|access|token|team|org
      - login|adduser|logout|star|unstar
      - profile set
    dryRun: [publish|unpublish|deprecate --dry-run]
    reason: publishes or changes a package in a registry
    examples:
      ask: [npm publish, pnpm -r publish, npm dist-tag add x@1 latest, npm owner rm me x, yarn npm publish]
      allow: [npm publish --dry-run, npm owner ls x, npm dist-tag ls x]

  cargo:
    reads: [owner --list]
    changes: [publish, yank, owner, login, release -x|--execute, workspaces|ws publish]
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
    programs: [semantic-release, release-it, np, cargo-release, clean-publish]
    otherwise: changes
    dryRun: [--dry-run, -d, --preview, --noop, --print]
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

  hex:
    programs: [rebar3 hex, gleam publish, gleam hex]
    reads: [list, packages, search]
    local: [build]
    otherwise: changes
    dryRun: [--dry-run]
    reason: publishes or changes a package in a registry
    examples: { ask: [rebar3 hex publish, gleam publish], allow: [rebar3 hex publish --dry-run] }

  uploaders:
    programs: [cpan-upload, dput, dupload, ghr, github-release, pkg-pr-new, chromatic]
    reads: [info]
    otherwise: changes
    dryRun: [--dry-run, --simulate]
    reason: publishes a release
    examples: { ask: [ghr v1.0 dist, cpan-upload X.tar.gz], allow: [dput --simulate x.changes] }

  release managers:
    programs: [release-please, release-plz, jreleaser, dzil]
    changes: [release, release-pr, github-release, full-release, publish, deploy, upload, announce]
    otherwise: local
    dryRun: [--dry-run]
    reason: publishes a release
    examples: { ask: [release-plz release, jreleaser full-release], allow: [release-plz update, dzil clean] }

  documentation sites:
    programs: [mike, quarto]
    changes: [publish, deploy|delete|alias|retitle|set-default -p|--push]
    otherwise: local
    reason: publishes a site
    examples: { ask: [quarto publish, mike delete --push 1.0], allow: [mike deploy 1.0, quarto render] }

  artifact stores:
    programs: [anaconda, cloudsmith, package_cloud, devpi, jf, jfrog, snapcraft, charmcraft, cachix, butler]
    local: [pack, build, clean, use]
    reads: [rt dl|s, revisions, audit]
    changes: [rt u|del, release]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: publishes or changes a package in a registry
    examples:
      ask: [anaconda upload x.conda, jf rt del libs/old, snapcraft release app 7 stable]
      allow: [jf rt del libs/old --dry-run, cloudsmith list packages me/repo, snapcraft clean]

  extension stores:
    programs: [web-ext, clasp, tfx, buf, wapm]
    local: [build, lint, run, format, generate, breaking, dep prune|update, registry cc]
    changes: [sign, push, publish, deploy, undeploy, extension publish|unpublish]
    reason: publishes or changes a package in a registry
    examples: { ask: [web-ext sign, buf push, clasp push], allow: [buf dep prune, web-ext build] }

  app stores:
    programs: [altool, notarytool, code-push]
    reads: [--validate-app|--list-*]
    changes: [--upload-*|--notarize-app, release*]
    otherwise: verbs
    reason: publishes an app
    examples: { ask: [xcrun altool --upload-app -f app.ipa, notarytool submit app.zip], allow: [notarytool history] }
