title: Migration tools and ORMs
rules:
  # JavaScript and TypeScript

  prisma:
    programs: [prisma, zenstack, zen]
    valueFlags: [--schema, --config, --name, -n, --url]
    reads: [migrate status|diff, db pull, introspect, studio]
    changes: [migrate, db push|execute|seed|drop, dev rm, platform ... create|delete|enable|disable]
    otherwise: local
    reason: may change a database
    examples:
      ask: [prisma migrate reset --force, npx prisma db push --force-reset, pnpm prisma migrate deploy]
      allow: [prisma migrate status, npx prisma generate, prisma migrate reset --help]

  drizzle-kit:
    valueFlags: [--config, --dialect, --schema, --out, --name, --url]
    reads: [pull|introspect|studio, "introspect:*"]
    changes: [push|migrate, "push:*", pull --init]
    otherwise: local
    reason: may change a database
    examples:
      ask: [npx drizzle-kit push --force, drizzle-kit migrate, "drizzle-kit push:pg"]
      allow: [drizzle-kit generate --name drop_users, drizzle-kit drop, drizzle-kit up]

  knex:
    programs: [knex, kysely, kysely-ctl]
    valueFlags: [--knexfile, --cwd, --client, --connection, --env, -e, --environment, -x]
    local: ["migrate:make|seed:make", migrate|seed make]
    reads: ["migrate:list|migrate:status|migrate:currentVersion|seed:list", migrate|seed list]
    changes: ["migrate:*|seed:*", migrate|seed|sql]
    otherwise: local
    reason: may change a database
    examples:
      ask: ["knex --env production migrate:rollback --all", "knex seed:run", kysely migrate down]
      allow: ["knex migrate:make drop_users", "knex migrate:list", kysely migrate make reset]

  sequelize:
    programs: [sequelize, sequelize-cli]
    valueFlags: [--env, --config, --url, --name, --options-path]
    reads: ["db:migrate:status"]
    changes: ["db:*"]
    otherwise: local
    reason: may change a database
    examples:
      ask: ["npx sequelize-cli db:migrate:undo:all", "sequelize db:drop"]
      allow: ["sequelize db:migrate:status", "sequelize migration:generate --name drop-users"]

  typeorm:
    programs: [typeorm, typeorm-ts-node-commonjs, typeorm-ts-node-esm, typeorm-extension]
    valueFlags: [-d, --dataSource]
    reads: ["migration:show|migration:generate|schema:log"]
    changes: ["migration:run|migration:revert|schema:sync|schema:drop|cache:clear|db:create|db:drop|seed:run"]
    otherwise: local
    reason: may change a database
    examples:
      ask: ["typeorm -d src/db.ts schema:drop", "typeorm-ts-node-esm migration:revert"]
      allow: ["typeorm schema:log -d src/db.ts", "typeorm migration:create src/DropUsers"]

  typeorm query:
    programs: [typeorm query, typeorm-ts-node-commonjs query, typeorm-ts-node-esm query]
    valueFlags: [-d, --dataSource]
    statements: { language: sql, fromOperand: 1 }
    otherwise: changes
    reason: may change a database
    examples: { ask: [typeorm query "drop table users"], allow: [typeorm query "select 1" -d src/db.ts] }

  mikro-orm:
    programs: [mikro-orm, mikro-orm-esm]
    valueFlags: [--config, --context]
    reads: ["migration:list|migration:pending|migration:check|migration:create|generate-entities|debug"]
    local: ["seeder:create"]
    changes: ["migration:*|database:*|seeder:*", "schema:* -r|--run"]
    otherwise: local
    reason: may change a database
    examples:
      ask: ["mikro-orm schema:drop --run", "mikro-orm migration:fresh --seed"]
      allow: ["mikro-orm schema:drop --dump", "mikro-orm migration:pending"]

  node-pg-migrate:
    valueFlags: [-m, --migrations-dir, -d, --database-url-var, -f, --config-file, -s, --schema, --envPath]
    local: [create]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a database
    examples:
      ask: [node-pg-migrate down 2, node-pg-migrate redo]
      allow: [node-pg-migrate create drop users, node-pg-migrate up --dry-run]

  db-migrate:
    valueFlags: [-e, --env, --config, -m, --migrations-dir, -c, --count]
    local: [create, "create:*"]
    reads: [check]
    otherwise: verbs
    dryRun: [up|down|reset --dry-run]
    reason: may change a database
    examples: { ask: [db-migrate reset, "db-migrate db:drop app"], allow: [db-migrate create drop-users] }

  migrate-mongo:
    programs: [migrate-mongo, mongo-migrate, east, umzug]
    valueFlags: [-f, --file, --config, --name]
    local: [init|create|new]
    reads: [status|list|pending|executed]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [migrate-mongo down, east rollback], allow: [migrate-mongo status, migrate-mongo create reset] }

  graphile-migrate:
    valueFlags: [-c, --config, -m, --message]
    local: [init|compile]
    reads: [status]
    otherwise: changes
    alone: looks
    reason: may change a database
    examples: { ask: [graphile-migrate reset --erase, graphile-migrate watch], allow: [graphile-migrate status] }

  ace:
    programs: [ace, adonis]
    local: ["make:*|list:*|generate:*", serve|build|test|add|configure|list]
    reads: ["migration:status"]
    changes: ["migration:*|db:*", seed]
    dryRun: ["migration:* --dry-run"]
    reason: may change a database
    examples:
      ask: ["node ace migration:fresh --seed", "node ace db:wipe"]
      allow: ["node ace make:migration drop_users", "node ace migration:rollback --dry-run"]

  payload:
    reads: ["migrate:status"]
    local: ["migrate:create", "generate:*", info]
    changes: [migrate, "migrate:*", "jobs:*"]
    reason: may change a database
    examples: { ask: ["pnpm payload migrate:fresh"], allow: ["payload migrate:create", "payload generate:types"] }

  medusa:
    local: ["db:generate"]
    reads: [migrations show]
    changes: ["db:*", migrations|seed|user|exec]
    otherwise: local
    reason: may change a database
    examples: { ask: ["npx medusa db:rollback blog", medusa migrations run], allow: ["medusa db:generate blog"] }

  strapi:
    changes: [import|transfer|deploy, "configuration:restore|config:restore", "admin:*"]
    otherwise: local
    reason: may change a database
    examples: { ask: [strapi import -f export.tar.gz --force], allow: [strapi develop, strapi export] }

  directus:
    reads: [schema snapshot, count]
    changes: [bootstrap|database|users|roles, schema apply]
    otherwise: local
    dryRun: [schema apply --dry-run|-d]
    reason: may change a database
    examples:
      ask: ["directus database migrate:down", directus schema apply --yes schema.yml]
      allow: [directus schema apply --dry-run schema.yml, directus schema snapshot]

  frameworks with prisma:
    programs: [redwood, rw, blitz, keystone, wasp]
    reads: [prisma migrate status|diff, prisma db pull, db studio]
    changes:
      - prisma migrate
      - prisma db push|execute|seed
      - db seed|reset|migrate|migrate-dev
      - data-migrate up
      - dev --reset-db
      - deploy
    otherwise: local
    reason: may change a database or deploy the application
    examples: { ask: [rw prisma migrate reset, wasp db reset], allow: [rw destroy page Home, blitz prisma generate] }

  # Python

  django:
    programs: [manage.py, django-admin, django-admin.py, django]
    valueFlags: [--settings, --pythonpath, --database, -v, --verbosity]
    local:
      - runserver|test|check|startapp|startproject|makemigrations|squashmigrations|optimizemigration
      - makemessages|compilemessages|collectstatic|findstatic|diffsettings|shell|shell_plus|show_urls|clean_pyc
    reads: [showmigrations|sqlmigrate|sqlflush|sqlsequencereset|sqldiff|inspectdb|dumpdata]
    changes:
      - migrate|migrate_schemas|syncdb|flush|loaddata|dbshell|dbrestore|createcachetable|clearsessions
      - createsuperuser|changepassword|remove_stale_contenttypes|sendtestemail
      - reset_db|reset_schema|drop_test_database|rebuild_index|clear_index|runscript
      - shell|shell_plus -c|--command
      - search_index --delete|--rebuild
    dryRun: [migrate --plan|--check|--list]
    reason: may change a database
    examples:
      ask:
        - python manage.py flush --noinput
        - ./manage.py migrate shop zero
        - python -m django migrate
        - python manage.py shell -c "User.objects.all().delete()"
      allow: [python manage.py sqlflush, python manage.py migrate --plan, django-admin makemigrations]

  alembic:
    programs: [alembic, flask db, superset db]
    valueFlags: [-c, --config, -n, --name, -x, -m, --message, -d, --directory, -A, --app, -e, --env-file]
    local: [init|revision|merge|edit|history|heads|branches|show|list_templates|list-templates]
    reads: [current|check|migrate]
    otherwise: changes
    alone: looks
    dryRun: [upgrade|downgrade|stamp --sql]
    reason: may change a database
    examples:
      ask: [alembic downgrade -1, python -m alembic upgrade head, flask --app shop db downgrade, alembic stamp head]
      allow: [alembic downgrade head:base --sql, flask db migrate -m "drop users", alembic history]

  aerich:
    valueFlags: [-c, --config, --app, --name]
    local: [init|init-migrations]
    reads: [migrate|heads|history|inspectdb]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [aerich downgrade, aerich init-db], allow: [aerich migrate --name drop_users] }

  yoyo:
    programs: [yoyo, yoyo-migrate, pw_migrate, pw-migrate]
    valueFlags: [-c, --config, -d, --database, -m, --message, --directory]
    local: [new|init|create]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [yoyo rollback --all, yoyo reapply, pw_migrate migrate], allow: [yoyo list, yoyo new -m reset] }

  piccolo:
    reads: [migrations check, user list]
    changes: [migrations forwards|backwards|clean, fixtures load, user, sql_shell]
    otherwise: local
    dryRun: [--preview]
    reason: may change a database
    examples: { ask: [piccolo migrations backwards all], allow: [piccolo migrations new blog --auto] }

  frappe:
    programs: [bench]
    valueFlags: [--site]
    changes: [migrate|reinstall|restore|drop-site|new-site|install-app|uninstall-app|trim-database|trim-tables]
    dryRun: [uninstall-app|trim-database|trim-tables --dry-run]
    reason: may change a database
    examples: { ask: [bench --site shop reinstall], allow: [bench trim-tables --dry-run] }

  # Ruby, Crystal and Elixir

  rails:
    programs: [rails, rake]
    tasks: true
    valueFlags: [-e, --environment, -n, --name, -g, -T]
    local:
      - generate|g|destroy|d|new|server|s|console|c|routes|test|t|spec|clean|clobber
      - "test:*|spec:*|tmp:*|log:*|assets:*"
    reads:
      - db:migrate:status|db:version|db:schema:dump|db:structure:dump|db:abort_if_pending_migrations
      - db:schema:cache:dump|db:schema:cache:clear|data:migrate:status
      - db:migrate:status:primary|db:schema:dump:primary
    changes:
      - db:*|app:db:*|data:migrate*|data:rollback*
      - db|dbconsole|runner|r|release
      - parallel:drop|parallel:setup|parallel:prepare|parallel:migrate|parallel:load_schema
    dryRun: [--dry-run]
    reason: may change a database
    examples:
      ask:
        - rails db:drop
        - bundle exec rake db:migrate:status db:reset
        - RAILS_ENV=test bin/rails db:schema:load
        - rails runner "User.delete_all"
      allow: ["bin/rails db:migrate:status", rails generate model Post, rails destroy model Post, "rails tmp:clear"]

  hanami:
    programs: [hanami, amber]
    reads: [db version|status, db structure dump]
    changes: [db]
    otherwise: local
    reason: may change a database
    examples: { ask: [hanami db drop, amber db rollback], allow: [hanami db version, hanami generate slice admin] }

  ridgepole:
    reads: [-e|--export|-d|--diff]
    changes: [-a|--apply|-m|--merge]
    dryRun: [--dry-run]
    reason: may change a database
    examples: { ask: [ridgepole -c db.yml --apply], allow: [ridgepole -c db.yml --apply --dry-run] }

  mix:
    valueFlags: [-r, --repo]
    local: [ecto.gen.*|phx.*|deps.*, test|compile|format|clean|release|credo|dialyzer|docs]
    reads: [ecto.migrations|ecto.dump, hex.info|hex.search|hex.outdated|hex.audit, hex.owner list|packages]
    changes:
      - ecto.create|ecto.drop|ecto.migrate|ecto.rollback|ecto.reset|ecto.setup|ecto.load|ecto.seed
      - ash.migrate|ash.rollback|ash.reset|ash.setup|ash.tear_down|event_store.drop|event_store.init
      - ash_postgres.drop|ash_postgres.migrate|ash_postgres.rollback
      - hex.publish|hex.retire|hex.owner|hex.organization
      - do ... ecto.drop*|ecto.reset*|ecto.rollback*|ecto.migrate*|ecto.setup*|hex.publish*
      - run *seeds.exs
    dryRun: [hex.publish --dry-run]
    reason: may change a database or a package in a registry
    examples:
      ask: [mix ecto.reset, "mix do ecto.drop, ecto.create", mix hex.publish, mix run priv/repo/seeds.exs]
      allow: [mix ecto.migrations, mix ecto.gen.migration drop_users, mix deps.clean --all]

  # PHP

  artisan:
    programs: [artisan, sail artisan, sail art]
    valueFlags: [--env, --database]
    local:
      - make:*|route:*|view:*|config:*|event:*|optimize:*|ide-helper:*|lang:*|stub:*
      - list|about|serve|test|tinker|optimize|clear-compiled|vendor:publish|livewire:publish|storage:link
    reads: ["migrate:status|db:show|db:table|db:monitor|model:show|queue:failed|queue:monitor|schema:dump"]
    changes:
      - migrate|db|down|key:generate|model:prune|schedule:run|auth:clear-resets
      - migrate:*|db:*|tenants:migrate*|tenants:rollback|tenants:seed|module:migrate*|module:seed
      - queue:clear|queue:flush|queue:forget|queue:retry|queue:restart|queue:prune-failed|queue:prune-batches
      - horizon:clear|horizon:forget|horizon:terminate|scout:flush|scout:delete-index|backup:clean
      - passport:keys|passport:purge|telescope:clear|telescope:prune
      - tinker --execute
      - schema:dump --prune
    dryRun: ["migrate|migrate:rollback|migrate:reset|model:prune --pretend"]
    reason: may change a database
    examples:
      ask: ["php artisan migrate:fresh --seed", "php artisan db:wipe", "php artisan queue:flush"]
      allow: ["php artisan migrate:status", php artisan migrate --pretend, "php artisan config:clear"]

  symfony:
    programs: [console, symfony console, doctrine, doctrine-migrations]
    valueFlags: [-e, --env, --em, --connection, --configuration]
    local: ["make:*|debug:*|lint:*|assets:*|importmap:*", "cache:clear|cache:warmup|list|about"]
    reads:
      - doctrine:schema:update|doctrine:schema:drop|doctrine:schema:validate|d:s:u|d:s:v
      - orm:schema-tool:update|orm:schema-tool:drop
    changes:
      - doctrine:database:*|doctrine:fixtures:load|hautelook:fixtures:load|doctrine:mongodb:*:drop
      - doctrine:schema:create|orm:schema-tool:create|d:d:d|d:d:c|d:f:l|d:m:m|d:m:e|d:s:c|d:s:d
      - doctrine:schema:update|doctrine:schema:drop|d:s:u|orm:schema-tool:update|orm:schema-tool:drop -f|--force
      - "*migrations:migrate|*migrations:execute|*migrations:rollup|*migrations:version"
      - migrate|execute|rollup|messenger:failed:remove|messenger:failed:retry
    dryRun: [--dry-run, "doctrine:schema:create|orm:schema-tool:create --dump-sql"]
    reason: may change a database
    examples:
      ask:
        - php bin/console doctrine:database:drop --force
        - php bin/console doctrine:schema:update --dump-sql --force
        - bin/console d:m:m -n
      allow:
        - php bin/console doctrine:schema:drop --dump-sql
        - php bin/console doctrine:migrations:migrate --dry-run
        - php bin/console cache:clear

  queries in PHP:
    programs:
      - console dbal:run-sql
      - console doctrine:query:sql
      - wp db query
      - drush sql:query
      - drush sql-query
      - drush sqlq
    statements: { language: sql, files: [--file], fromOperand: 1 }
    otherwise: changes
    reason: may change a database
    examples:
      ask: [wp db query "delete from wp_posts", 'php bin/console dbal:run-sql "truncate users"']
      allow: [wp db query "show tables", drush sqlq "select 1"]

  phinx:
    programs: [phinx, cake migrations]
    valueFlags: [-c, --configuration, -e, --environment, -t, --target]
    local: ["init|create|seed:create|list"]
    reads: [status|test|dump]
    otherwise: verbs
    dryRun: [migrate|rollback --dry-run|-x]
    reason: may change a database
    examples: { ask: [phinx rollback -t 0, "phinx seed:run"], allow: [phinx create DropUsers, phinx status] }

  yii:
    programs: [yii, craft]
    local: [migrate/create]
    reads: [migrate/history|migrate/new]
    changes: [migrate|fixture|up, migrate/*|fixture/*, db/restore|db/drop-all-tables|project-config/apply]
    reason: may change a database
    examples: { ask: [php yii migrate/fresh, php craft db/restore x.sql], allow: [php yii migrate/create drop_users] }

  codeigniter:
    programs: [spark]
    local: ["make:*|cache:*|logs:*|debugbar:*", publish]
    reads: ["migrate:status|db:table"]
    changes: [migrate, "migrate:*|db:*"]
    reason: may change a database
    examples: { ask: ["php spark migrate:refresh"], allow: ["php spark migrate:status"] }

  magento:
    local: ["cache:*|dev:*", "setup:di:compile|setup:static-content:deploy"]
    reads: ["setup:db:status"]
    changes: ["setup:install|setup:uninstall|setup:upgrade|setup:rollback|config:set|maintenance:enable"]
    reason: may change a database
    examples: { ask: ["php bin/magento setup:uninstall"], allow: ["php bin/magento cache:flush"] }

  wp:
    programs: [wp, wp-cli]
    local: [scaffold|i18n|server, cache flush, core download]
    reads:
      - db export|size|tables|columns|prefix|search|check
      - core check-update|verify-checksums|is-installed
      - post list|get|exists
      - post meta|term list|get
      - plugin|theme is-active|is-installed|path|verify-checksums
    changes: [search-replace|eval|eval-file|shell, db, post *]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a site or its database
    examples:
      ask: [wp db reset --yes, wp search-replace old.test new.test, wp site empty, wp post delete 1]
      allow: [wp search-replace a b --dry-run, wp post list, wp db export]

  drush:
    valueFlags: [-r, --root, -l, --uri]
    local: ["cr|cc|cache:rebuild|cache:clear|generate|gen"]
    reads: ["st|cex|cget|cst|pml|ws|rq|updbst|core:requirements|sql:connect|updatedb:status|ms"]
    otherwise: verbs
    dryRun: [--simulate]
    reason: may change a site or its database
    examples: { ask: ["drush sql:drop -y", drush cim, drush si], allow: [drush cr, drush status, "drush sql:dump"] }

  # Go and Rust

  goose:
    valueFlags: [-dir, -table, -env]
    local: [... create|fix|validate]
    reads: [... status|version]
    changes: [... up|up-by-one|up-to|down|down-to|redo|reset]
    reason: may change a database
    examples:
      ask: [goose -dir db postgres "$DATABASE_URL" down, goose reset]
      allow: [goose postgres "$DATABASE_URL" status, goose create drop_users sql]

  migrate:
    programs: [migrate, golang-migrate]
    valueFlags: [-path, -database, -source, --path, --database, --source, -ext, -dir]
    local: [create|init]
    reads: [version|list]
    otherwise: verbs
    reason: may change a database
    examples:
      ask: [migrate -path db -database "$DATABASE_URL" down -all, migrate force 3]
      allow: [migrate create -ext sql -dir db drop_users, migrate -path db version]

  atlas:
    valueFlags: [--env, -c, --config, -u, --url, --dir, --to, --dev-url, --var, -P, --profile, --projectId, -o]
    local: [migrate new|hash|edit|rm|rebase|import|checkpoint, schema fmt]
    reads: [migrate diff|lint|validate|status|test, schema inspect|diff|test]
    changes: [migrate apply|down|set|push, schema apply|clean|push, clusters|cluster failover|sampleData]
    otherwise: verbs
    dryRun: [migrate|schema --dry-run]
    reason: may change a database
    examples:
      ask: [atlas schema clean -u "$URL", atlas migrate apply --env prod, atlas clusters delete main --force]
      allow: [atlas migrate diff drop_users, atlas schema apply --dry-run, atlas clusters list]

  dbmate:
    valueFlags: [-u, --url, -e, --env, --env-file, -d, --migrations-dir, -s, --schema-file]
    local: [new|n]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [dbmate drop, dbmate -e TEST_URL load], allow: [dbmate new drop_users, dbmate status] }

  sql-migrate:
    programs: [sql-migrate, tern, geni, shmig]
    valueFlags: [-config, -env, -limit, -c, --config, -m, --migrations]
    local: [new|init|renumber]
    otherwise: verbs
    dryRun: [-dryrun]
    reason: may change a database
    examples: { ask: [sql-migrate redo, tern migrate], allow: [sql-migrate down -dryrun, tern new drop_users] }

  soda:
    programs: [soda, buffalo pop, buffalo db]
    valueFlags: [-e, --env, -c, --config, -p, --path]
    local: [generate|g|destroy|d]
    reads: [migrate status, schema dump]
    changes: [create|drop|reset|migrate, schema load]
    reason: may change a database
    examples: { ask: [soda reset, buffalo pop migrate down], allow: [soda migrate status] }

  diesel:
    valueFlags: [--database-url, --config-file, --migration-dir]
    local: [migration generate]
    reads: [migration list|pending, print-schema]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [diesel database reset, diesel migration redo], allow: [diesel migration generate drop_users] }

  sqlx:
    programs: [sqlx, cargo sqlx]
    valueFlags: [-D, --database-url, --source]
    local: [migrate|mig add|build-script]
    reads: [migrate|mig info, prepare]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a database
    examples:
      ask: [sqlx database reset -y, cargo sqlx migrate revert]
      allow: [sqlx migrate add drop_users, cargo sqlx prepare, sqlx migrate run --dry-run]

  sea-orm-cli:
    programs: [sea-orm-cli, refinery]
    valueFlags: [-u, --database-url, -d, --migration-dir, -s, --database-schema]
    local: [migrate init|generate]
    reads: [migrate status]
    changes: [migrate]
    otherwise: local
    reason: may change a database
    examples: { ask: [sea-orm-cli migrate fresh, refinery migrate], allow: [sea-orm-cli generate entity] }

  loco:
    programs: [cargo loco]
    reads: [db status|entities|schema]
    changes: [db, jobs purge|cancel|tidy]
    otherwise: local
    reason: may change a database
    examples: { ask: [cargo loco db reset], allow: [cargo loco db status] }

  # Java and .NET

  flyway:
    tasks: true
    reads: [info|validate|check|diff|snapshot]
    changes: [migrate|clean|undo|baseline|repair|deploy]
    otherwise: local
    reason: may change a database
    examples: { ask: [flyway info clean, flyway -url="$URL" migrate], allow: [flyway info validate] }

  liquibase:
    valueFlags: [--changelog-file, --url, --username, --password, --defaults-file, --tag, --count]
    local: [init project|copy]
    reads:
      - "*-sql|*SQL"
      - status|history|validate|diff|snapshot|list-locks|listLocks|tag-exists|unexpected-changesets|db-doc
      - diff-changelog|diffChangeLog|generate-changelog|generateChangeLog|checks
    changes: [execute-sql|executeSql]
    otherwise: verbs
    reason: may change a database
    examples:
      ask: [liquibase drop-all, liquibase rollback-count 1, liquibase execute-sql --sql "drop table t"]
      allow: [liquibase update-sql, liquibase rollbackSQL v1, liquibase status]

  dotnet ef:
    programs: [dotnet ef, dotnet-ef]
    valueFlags: [-p, --project, -s, --startup-project, -c, --context, --connection, --configuration]
    reads: [migrations list, dbcontext scaffold]
    changes: [database, migrations remove -f|--force]
    otherwise: local
    dryRun: [database drop --dry-run]
    reason: may change a database
    examples:
      ask: [dotnet ef database drop -f, dotnet ef database update 0, dotnet ef migrations remove --force]
      allow: [dotnet ef migrations remove, dotnet ef migrations add DropUsers, dotnet ef database drop --dry-run]

  sqlpackage:
    programs: [sqlpackage, SqlPackage]
    reads: ["... /a*:Extract|/a*:Export|/a*:Script|/a*:DeployReport|/a*:DriftReport"]
    otherwise: changes
    reason: may change a database
    examples: { ask: ["sqlpackage /Action:Publish /sf:app.dacpac"], allow: ["sqlpackage /Action:Export /tf:a.bacpac"] }

  # Any language

  sqitch:
    valueFlags: [-C, --chdir, -t, --target, -n, --note]
    local: [init|add|rework|tag|plan|bundle|config|engine|target|show]
    reads: [status|log|verify|check]
    otherwise: changes
    alone: looks
    reason: may change a database
    examples: { ask: [sqitch revert -y, sqitch rebase], allow: [sqitch add drop_users -n Drop, sqitch verify] }

  schema tools:
    programs: [skeema, pgroll, reshape, pg-schema-diff, pgschema]
    local: [format, init --host]
    reads: [diff|lint|pull|plan|status|latest]
    otherwise: verbs
    dryRun: [push --dry-run]
    reason: may change a database
    examples: { ask: [skeema push production, pgroll complete], allow: [skeema diff, pgroll status] }

  sqldef:
    programs: [psqldef, mysqldef, mssqldef, sqlite3def]
    reads: [--export]
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change a database
    examples: { ask: [psqldef app < schema.sql], allow: [psqldef app --dry-run < schema.sql, mysqldef app --export] }

  online schema changes:
    programs: [gh-ost, pt-online-schema-change, pt-table-sync]
    changes: [--execute|-execute]
    otherwise: reads
    reason: may change a database
    examples: { ask: [gh-ost --alter "drop column a" --execute], allow: [pt-table-sync --print h=db] }

  hasura:
    valueFlags: [--project, --endpoint, --admin-secret, --database-name, --envfile]
    local: [init|console, migrate create|squash, seed|seeds create, actions codegen]
    reads: [migrate status, metadata|md export|diff, metadata|md inconsistency|ic list|status]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a database
    examples:
      ask: [hasura migrate apply --down all, hasura metadata clear, hasura metadata reload]
      allow: [hasura migrate status, hasura migrate create drop_users]

  gel:
    programs: [gel, edgedb]
    valueFlags: [-I, --instance, -b, --branch, -d, --database, --dsn]
    local: [migration create|edit|extract, generate]
    reads: [migration status|log, branch current]
    changes: [watch --migrate, query]
    otherwise: verbs
    alone: changes
    reason: may change a database
    examples: { ask: [gel branch wipe main, edgedb migrate], allow: [gel migration create, gel instance list] }

  gel query:
    programs: [gel query, edgedb query]
    valueFlags: [-I, --instance, -b, --branch, -d, --database, --dsn, -F, --output-format]
    statements: { language: sql, files: [-f, --file], fromOperand: 1 }
    otherwise: changes
    reason: may change a database
    examples: { ask: [gel query "delete User"], allow: [gel query "select User"] }

  dbt:
    valueFlags: [-t, --target, -s, --select, --profiles-dir, --project-dir, --profile, --vars]
    reads: [test|compile|show|debug|source, docs generate]
    changes: [run|build|seed|snapshot|run-operation|clone|retry]
    otherwise: local
    reason: may change a database
    examples: { ask: [dbt run --full-refresh, dbt run-operation drop_old], allow: [dbt clean, dbt test -s run] }

  sqlmesh:
    valueFlags: [-p, --paths, --gateway, --config]
    local: [init|format|lint|test|clean|dag|create_test|create_external_models]
    reads: [info|diff|render|evaluate|audit|table_diff|table_name|environments, state export]
    otherwise: changes
    alone: looks
    dryRun: [plan --explain]
    reason: may change a database
    examples: { ask: [sqlmesh plan --auto-apply, sqlmesh janitor], allow: [sqlmesh diff prod, sqlmesh clean] }

  dataform:
    changes: [run]
    otherwise: local
    dryRun: [--dry-run]
    reason: may change a database
    examples: { ask: [dataform run --full-refresh], allow: [dataform run --dry-run, dataform compile] }
