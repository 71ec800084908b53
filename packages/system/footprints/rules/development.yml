title: Builds, tests and dependencies
rules:
  test runners:
    programs: [jest, vitest, mocha, ava, tap, jasmine, karma, playwright, cypress, wdio, nightwatch, testcafe, detox,
      stryker, pytest, py.test, tox, nox, unittest, nose2, robot, mutmut, rspec, cucumber, phpunit, pest, behat,
      paratest, codecept, behave, bats, shellspec, ctest, gotestsum, ginkgo, nextest, busted, prove]
    otherwise: local
    examples: { allow: [jest delete-user, vitest run reset, pytest -k drop, python -m unittest purge] }

  linters and formatters:
    programs: [eslint, oxlint, prettier, biome, dprint, stylelint, markdownlint, knip, depcheck, ruff, black, isort,
      flake8, pylint, autoflake, mypy, pyright, golangci-lint, staticcheck, gofmt, goimports, rustfmt, rubocop,
      standardrb, phpstan, psalm, php-cs-fixer, pint, rector, ktlint, detekt, swiftlint, swiftformat, clang-format,
      clang-tidy, shellcheck, shfmt, yamllint, codespell]
    otherwise: local
    examples: { allow: [ruff clean, golangci-lint cache clean, phpstan clear-result-cache] }

  web build tools:
    programs: [tsc, vite, next, nuxt, nuxi, astro, gatsby, remix, svelte-kit, webpack, rspack, rollup, rolldown,
      esbuild, swc, babel, tsup, tsdown, parcel, storybook, eleventy, jekyll, tailwindcss, postcss, purgecss, sass,
      typedoc]
    otherwise: local
    examples: { allow: [tsc --build --clean, gatsby clean, nuxi cleanup] }

  compilers and build systems:
    programs: [cmake, ninja, meson, scons, xmake, bazel, bazelisk, buck2, gcc, g++, cc, c++, clang, clang++, rustc,
      zig, javac, kotlinc, swiftc, ghc, dune, xcodebuild, xcodegen, msbuild, latexmk, sphinx-build, doxygen, mdbook,
      docusaurus,
      ccache, sccache]
    otherwise: local
    examples: { allow: [ninja clean, ccache clear, bazel clean --expunge] }

  git hook managers:
    programs: [husky, lint-staged, pre-commit, prek, lefthook, overcommit, commitlint]
    otherwise: local
    examples: { allow: [pre-commit gc, pre-commit clean] }

  build cleaners:
    programs: [del, del-cli, premove, pyclean]
    otherwise: local
    examples: { allow: [del-cli dist] }

  dependency managers:
    programs: [deno, swift, flutter, dart, pod, carthage, tuist, conan, vcpkg, bower, jspm, rush, cabal, stack, opam,
      nimble, luarocks, shards, dub, rebar3, gleam, lein, elm, spago, renv, paket, carton, ng]
    local:
      - remove|rm|uninstall|prune|purge|clean|deintegrate|cache
      - pub|deps remove|cache|downgrade
      - package reset|clean|purge-cache
    changes:
      - publish|upload|deploy
      - pub|package-registry|registry publish
      - trunk push|delete|deprecate|add-owner|remove-owner
      - repo push
      - remove -r|--remote
    dryRun: [--dry-run]
    reason: publishes or changes a package in a registry
    examples:
      ask: [dart pub publish, pod trunk push, deno publish, conan remove zlib -r company]
      allow: [flutter pub remove http, swift package reset, deno remove chalk, dart pub publish --dry-run]

  maven:
    programs: [mvn, mvnw, gradle, gradlew, sbt]
    tasks: true
    valueFlags: [-f, -pl, -P, -D, -p, -x, --tests, --exclude-task]
    changes:
      [
        deploy,
        "deploy:*",
        "release:prepare|release:perform",
        "publish|publish*Repository|*:publish|publishPlugins",
        publishToMavenCentral|publishToSonatype|publishSigned|closeAndRelease*|jib,
        "jib:build|docker:push",
        "flyway:*|flyway*|*:flyway*",
        "liquibase:*|dropAll|rollback*",
      ]
    reads:
      ["flyway:info|flyway:validate|flywayInfo|flywayValidate", "liquibase:status|liquibase:history|liquibase:*SQL"]
    otherwise: local
    dryRun: [--dry-run, -m]
    reason: publishes a package or changes a database
    examples:
      ask: [mvn clean deploy, ./gradlew publish, "mvn flyway:clean", ./gradlew flywayMigrate]
      allow: [mvn clean install, ./gradlew publishToMavenLocal, "mvn flyway:info", ./gradlew test --tests dropAll]
