title: Builds, tests and dependencies
rules:
  test runners:
    programs:
      [
        jest,
        vitest,
        mocha,
        ava,
        tap,
        karma,
        playwright,
        cypress,
        pytest,
        tox,
        nox,
        unittest,
        rspec,
        cucumber,
        phpunit,
        pest,
        behave,
        bats,
        ctest,
        gotestsum,
        ginkgo,
        nextest,
      ]
    otherwise: local
    examples: { allow: [jest delete-user, vitest run reset, pytest -k drop, python -m unittest purge] }

  build tools:
    programs:
      [
        tsc,
        vite,
        next,
        nuxt,
        astro,
        webpack,
        rollup,
        esbuild,
        tsup,
        parcel,
        eslint,
        prettier,
        biome,
        ruff,
        black,
        mypy,
        pyright,
        golangci-lint,
        gofmt,
        rubocop,
        cmake,
        ninja,
        meson,
        bazel,
        gcc,
        g++,
        clang,
        rustc,
        javac,
        xcodebuild,
        tailwindcss,
        husky,
        lint-staged,
        pre-commit,
        lefthook,
        ccache,
        sccache,
        del,
        del-cli,
        premove,
      ]
    otherwise: local
    examples: { allow: [ninja clean, ccache clear, pre-commit gc, bazel clean --expunge, tsc --build --clean] }

  dependency managers:
    programs:
      [
        deno,
        swift,
        flutter,
        dart,
        pod,
        carthage,
        conan,
        vcpkg,
        bower,
        cabal,
        stack,
        opam,
        nimble,
        luarocks,
        shards,
        rebar3,
        lein,
        renv,
        paket,
        ng,
      ]
    local: [remove|rm|uninstall|prune|clean|deintegrate, pub remove|cache, package reset|clean|purge-cache, cache]
    changes: [publish|upload|deploy, pub publish, hex publish, trunk push|delete|deprecate, package-registry publish]
    dryRun: [--dry-run]
    reason: publishes or changes a package in a registry
    examples:
      ask: [dart pub publish, pod trunk push, deno publish]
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
