title: Migration tools and ORMs
rules:
  prisma:
    valueFlags: [--schema, --config, --name, -n]
    reads: [migrate status|diff, db pull, introspect, studio]
    changes: [migrate, db push|execute|seed]
    otherwise: local
    reason: may change a database
    examples:
      ask: [prisma migrate reset --force, npx prisma db push --force-reset, pnpm prisma migrate deploy]
      allow: [prisma migrate status, npx prisma generate, prisma migrate reset --help]

  rails:
    programs: [rails, rake]
    tasks: true
    valueFlags: [-e, --environment, -n, --name, -g, -T]
    reads: ["db:migrate:status|db:version|db:schema:dump|db:abort_if_pending_migrations", "db:migrate:status:*"]
    changes: ["db:*", release]
    otherwise: local
    dryRun: [--dry-run]
    reason: may change a database
    examples:
      ask: ["rails db:drop", "bundle exec rake db:migrate:status db:reset", "RAILS_ENV=test bin/rails db:schema:load"]
      allow: ["bin/rails db:migrate:status", rails generate model Post, rails destroy model Post, rails test]
