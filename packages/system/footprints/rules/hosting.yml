title: Hosting and deployment
rules:
  heroku:
    valueFlags: [-a, --app, -r, --remote, -t, --team, -s, --size, -e, --env, -d, --dyno]
    runsElsewhere: ["run|run:detached|ps:exec COMMAND"]
    runs: ["local:run COMMAND"]
    local: [local, "local:start", "git:remote"]
    reads:
      - apps|addons|config|ps|releases|domains|certs|pipelines|buildpacks|features|labs|drains|builds
      - access|members|teams|spaces|regions|stack|keys|maintenance|webhooks|pg|redis
      - pg:ps|pg:locks|pg:blocking|pg:outliers|pg:bloat|pg:diagnose|pg:settings|pg:credentials|pg:links
      - pg:backups|pg:backups:url|pg:backups:schedules|addons:plans|addons:services|apps:errors|git:clone
    changes:
      - pg:pull|redis:cli|*:on|*:off
      - pg:backups capture|restore|delete|cancel|schedule|unschedule
      - apps|addons|config|ps|releases|domains|pg destroy|remove|set|unset|scale|restart|rollback|reset
    otherwise: verbs
    examples:
      ask: ["heroku pg:reset -a api", "heroku run rails db:drop", "heroku config:set A=1", heroku run bash]
      allow: [heroku config -a delete-me, heroku logs --tail, "heroku run -a api rails db:migrate:status"]

  heroku psql:
    programs: ["heroku pg:psql", heroku psql]
    valueFlags: [-a, --app, -r, --remote]
    statements: { language: sql, flags: [-c, --command], files: [-f, --file] }
    otherwise: changes
    reason: may change a database
    examples: { ask: ['heroku pg:psql -c "drop table users"'], allow: ['heroku pg:psql -a api -c "select 1"'] }

  fly:
    programs: [fly, flyctl]
    valueFlags: [-a, --app, -c, --config, -t, --access-token, -o, --org, -r, --region, -C, --command]
    runsElsewhere: [ssh console -C|--command SCRIPT]
    reads: [releases, doctor, platform, dashboard, proxy, dig, scale show, apps releases|errors, logs]
    changes: [deploy, console, machine|machines|m run|clone]
    otherwise: verbs
    dryRun: [deploy --build-only]
    examples:
      ask: [fly deploy, fly volumes destroy list, fly secrets set A=1, fly ssh console -C "rm -rf /data"]
      allow: [fly status -a delete-me, fly releases, fly secrets list, fly ssh console -C "ls /data"]

  vercel:
    programs: [vercel, vc]
    valueFlags: [-t, --token, -S, --scope, --cwd, -A, --local-config, -Q, --global-config, -e, --env, --environment]
    runs: [env run -- COMMAND]
    local: [dev, build, init]
    reads: [logs, link, pull, env pull, promote|rollback status]
    changes: [deploy, redeploy, alias set, buy]
    otherwise: verbs
    alone: changes
    examples:
      ask: [vercel, vercel --prod, vercel ./dist, vercel env rm KEY production, vercel rm list]
      allow: [vercel ls, vercel env pull, vercel build --prod, vercel logs delete-me]

  netlify:
    programs: [netlify, ntl, netlify-cli]
    valueFlags: [--auth, -s, --site, --filter, --context, -d, --dir, --data]
    runs: ["dev:exec COMMAND"]
    local: [dev, build, serve, unlink, "functions:build|functions:create|functions:serve|functions:invoke"]
    reads: [link, api get*|list*, api --list, "logs:*"]
    changes: [deploy, api]
    otherwise: verbs
    examples:
      ask: [netlify deploy --prod, "netlify sites:delete x", netlify api deleteSite]
      allow: [netlify dev, "netlify env:list", "netlify logs:deploy", netlify api listSiteDeploys]

  wrangler:
    valueFlags: [-c, --config, -e, --env, --cwd, --name, --binding, --namespace-id, --project-name, --persist-to]
    local:
      - dev|init|types|build|check
      - pages dev|functions
      - d1 migrations create
      - d1|kv|kv:key|kv:bulk|r2 --local
    reads: [queues info]
    changes: [deploy, pages|versions|triggers deploy]
    otherwise: verbs
    dryRun: [deploy|publish|delete|versions --dry-run]
    examples:
      ask: [wrangler deploy, wrangler d1 migrations apply db --remote, wrangler kv key delete list --binding KV]
      allow: [wrangler dev, wrangler d1 migrations apply db --local, wrangler deploy --dry-run, wrangler tail]

  wrangler d1 execute:
    valueFlags: [-c, --config, -e, --env, --cwd, --persist-to]
    statements: { language: sql, flags: [--command], files: [--file] }
    otherwise: changes
    dryRun: [--local]
    reason: may change a database
    examples:
      ask: [wrangler d1 execute db --remote --command "drop table users"]
      allow:
        - wrangler d1 execute db --remote --command "select 1"
        - wrangler d1 execute db --local --command "drop table users"

  firebase:
    programs: [firebase, firebase-tools]
    valueFlags: [-P, --project, --account, --token, -c, --config, --only, --except, --import]
    runs: ["emulators:exec SCRIPT"]
    local: [init, serve, "emulators:start|emulators:export|setup:emulators:*"]
    reads: [use, target, "firestore:indexes|apps:sdkconfig|functions:secrets:access|login:list|database:profile"]
    changes: ["deploy|*:deploy|*:clone"]
    otherwise: verbs
    dryRun: [deploy --dry-run]
    examples:
      ask: [firebase deploy --only hosting, "firebase firestore:delete -r users", "firebase hosting:disable"]
      allow: ["firebase emulators:start", "firebase functions:log", 'firebase emulators:exec "vitest run"']

  railway:
    valueFlags: [-s, --service, -e, --environment, -p, --project]
    runs: [run|local COMMAND]
    runsElsewhere: [ssh COMMAND]
    reads: [link, variables|variable|vars|var, environment|service]
    changes:
      - variables|variable|vars|var --set|--set-from-stdin
      - variables|variable|vars|var set|delete|rm|remove
      - environment|service new|edit|delete|rm|remove|redeploy|restart|scale
      - connect
    otherwise: verbs
    examples:
      ask: [railway up, railway run prisma migrate reset, railway variables --set A=1, railway environment delete x]
      allow: [railway logs, railway variables, railway run vitest]

  render:
    valueFlags: [-o, --output]
    reads: [workspaces, workspace current, projects, environments, services, deploys|jobs list, logs]
    changes: [services create|update|delete, deploys|jobs create|cancel, restart, ssh, psql, pgcli, kv-cli]
    examples: { ask: [render deploys create srv-1], allow: [render services, render deploys list srv-1] }

  amplify:
    programs: [amplify, ampx]
    valueFlags: [--profile, --envName, --appId, --app-id, --branch]
    local: [add|update, mock, codegen, build, api gql-compile]
    reads: [generate, console]
    otherwise: verbs
    examples: { ask: [amplify push, amplify env remove dev, ampx sandbox], allow: [amplify status, amplify codegen] }

  eb:
    valueFlags: [--profile, -r, --region, -c, --command]
    runsElsewhere: [ssh -c|--command SCRIPT]
    local: [local, use]
    reads: [health, printenv, console]
    changes: [deploy, swap, clone, setenv, ssh --setup]
    otherwise: verbs
    examples: { ask: [eb deploy, eb terminate list], allow: [eb health, eb printenv] }

  copilot:
    valueFlags: [-n, --name, -a, --app, -e, --env, -p, --prompt]
    local: [svc|job|env package]
    reads: [app|env|svc|job|pipeline ls|show|status|logs]
    changes: [deploy, app|env|svc|job|task|pipeline|secret, svc|job|env package --upload-assets]
    examples: { ask: [copilot svc deploy, copilot app delete], allow: [copilot svc logs -n delete-me] }

  sam:
    programs: [sam, samlocal]
    valueFlags: [--profile, --region, -t, --template, --template-file, --config-env, --config-file, --stack-name]
    local: [init, build, local]
    reads: [traces]
    changes: [package]
    otherwise: verbs
    examples: { ask: [sam deploy --guided, sam sync, sam remote invoke Fn], allow: [sam local invoke Fn, sam logs] }

  serverless:
    programs: [serverless, sls, osls]
    valueFlags: [-s, --stage, -r, --region, -c, --config, -f, --function, --aws-profile, --param]
    local: [package, print, create, offline, invoke local, plugin, doctor]
    reads: [deploy list]
    changes: [deploy]
    otherwise: verbs
    examples: { ask: [sls deploy -s prod, sls remove, sls invoke -f list], allow: [sls deploy list, sls invoke local] }

  sst:
    valueFlags: [--stage, --profile, --region, --config, --target]
    runs: [shell|bind COMMAND]
    local: [init, add, install, build, types]
    changes: [dev, refresh]
    otherwise: verbs
    examples:
      ask: [sst deploy --stage prod, sst dev, sst shell -- prisma migrate reset]
      allow: [sst diff, sst secret list]

  functions:
    programs: [zappa, chalice, claudia, func, faas-cli, fission, kn, spin, vapor, lambroll, ecspresso]
    valueFlags: [--stage, --profile, --region, -f, --yaml, -g, --gateway, -n, --namespace, --config]
    local: [init, new, new-project, build, package, local, start, host start, templates|template, render]
    changes: [deploy, ... deploy|publish, run, manage, certify, unschedule, schedule]
    otherwise: verbs
    dryRun: [--dry-run]
    examples:
      ask: [zappa undeploy prod, chalice delete, func azure functionapp publish api, kn service delete list]
      allow: [zappa tail prod, chalice local, func start, kn service list]

  dokku:
    valueFlags: [--app, --remote]
    runsElsewhere: [run * COMMAND]
    reads: ["*:report|*:links|config|config:keys|url|urls|report"]
    changes: ["*:rebuild|*:connect|*:expose|enter"]
    otherwise: verbs
    examples: { ask: ["dokku apps:destroy list", "dokku ps:rebuild logs"], allow: ["dokku ps:report api"] }

  kamal:
    programs: [kamal, mrsk]
    valueFlags: [-d, --destination, -c, --config-file, -h, --hosts, -r, --roles, --version]
    runsElsewhere: [app|server exec COMMAND, accessory exec * COMMAND]
    local: [init, config]
    reads: [details, audit, "* details", app containers|images, lock status]
    changes: [deploy, setup, "* boot"]
    otherwise: verbs
    examples:
      ask: [kamal deploy, kamal accessory remove db, 'kamal app exec "bin/rails db:drop"']
      allow: [kamal app logs, kamal lock status, kamal app exec "ls /rails"]

  # `cap` is also Capacitor, which works on the project's files.
  cap:
    local: [install, init, add, sync, copy, update, open, run, build, ls, doctor, migrate, telemetry]
    reads: ["* doctor|doctor:*"]
    changes: ["*"]
    dryRun: [--dry-run, -n]
    examples:
      ask: [cap production deploy, "bundle exec cap production deploy:rollback"]
      allow: [cap production deploy --dry-run, npx cap sync ios]

  deployers:
    programs: [dep, mina, shipit, envoy run]
    local: [init, tree, list, config, ensure, status, check]
    otherwise: changes
    alone: local
    dryRun: [--plan, --simulate, --pretend]
    examples: { ask: [dep deploy prod, mina rollback, envoy run deploy], allow: [dep deploy --plan, dep list] }

  cf:
    programs: [cf, cf7, cf8]
    reads:
      - apps|a|app|env|e|target|t|services|s|service|service-keys|service-key|marketplace|m|tasks
      - routes|r|domains|orgs|o|org|spaces|space|buildpacks|stacks|quotas|plugins|security-groups
    changes: [d|ds|p|rs|rg|restage|ssh|curl|map-route|unmap-route|bind-*|unbind-*]
    otherwise: verbs
    examples: { ask: [cf push, cf delete-service db, cf restage logs], allow: [cf apps, cf app delete-me] }

  upsun:
    programs: [upsun, platform, magento-cloud]
    valueFlags: [-p, --project, -e, --environment, -A, --app]
    runsElsewhere: ["ssh|environment:ssh COMMAND"]
    local: [build, "local:*"]
    reads: [projects|environments|activities|apps|backups|domains|mounts|relationships|routes|services|url|variables]
    changes: ["sql|db:sql"]
    otherwise: verbs
    examples: { ask: ["upsun environment:delete x", platform push], allow: [upsun environments, "upsun db:dump"] }

  modal:
    valueFlags: [-e, --env, --profile]
    reads: [profile current]
    changes: [run, serve, deploy, shell]
    otherwise: verbs
    examples: { ask: [modal run app.py, modal volume rm data /x], allow: [modal app logs api, modal volume ls data] }

  machine learning hosts:
    programs: [sky, runpodctl, vastai, truss, cerebrium, dstack, anyscale]
    local: [init]
    reads: [queue, ps, gpus, cost-report, jobs queue]
    changes: [deploy, autostop]
    otherwise: verbs
    dryRun: [--dryrun]
    examples: { ask: [sky down gpu, runpodctl remove pod x], allow: [sky status, vastai show instances] }

  surge:
    reads: [list, whoami]
    otherwise: changes
    examples: { ask: [surge, surge dist my.surge.sh, surge teardown my.surge.sh], allow: [surge list] }

  gh-pages:
    programs: [gh-pages, angular-cli-ghpages, ngh, hugo deploy]
    otherwise: changes
    dryRun: [--no-push, --dry-run, --dryRun]
    reason: publishes a site
    examples: { ask: [npx gh-pages -d dist, hugo deploy], allow: [gh-pages -d dist --no-push] }

  eas:
    programs: [eas, eas-cli]
    valueFlags: [-p, --platform, -e, --profile, --branch, --channel, -m, --message]
    runs: ["env:exec * SCRIPT"]
    local: [config, diagnostics, build --local, "build:configure|update:configure|build:run"]
    reads: ["*:list|*:view"]
    changes: [build, deploy]
    otherwise: verbs
    examples: { ask: [eas submit -p ios, eas update --auto, eas build], allow: ["eas update:list", eas build --local] }

  fastlane:
    valueFlags: [--env]
    local:
      - init|lanes|list|actions|action|docs|env|scan|gym|snapshot|screengrab|frameit
      - test|tests|lint|build
      - ios|android|mac test|tests|lint|build
    reads: [match --readonly, deliver download_*, pilot list|builds, supply init, precheck]
    otherwise: changes
    alone: local
    reason: may publish an app or change its certificates
    examples: { ask: [fastlane ios beta, fastlane match nuke distribution], allow: [fastlane ios test] }

  shopify:
    valueFlags: [-s, --store, -t, --theme, -e, --environment, --path, -c, --config]
    local: [app|hydrogen build|init|generate|function|codegen, theme init|check|package, hydrogen dev|preview]
    reads: [app|theme dev]
    changes: [theme dev --allow-live|-t|--theme, app release]
    otherwise: verbs
    examples: { ask: [shopify theme push, shopify app deploy], allow: [shopify theme pull, shopify theme check] }

  sanity:
    valueFlags: [--dataset, --project]
    local: [dev, start, build, preview, typegen, schema|manifest extract, migration|migrations create]
    reads: [debug, manage, migration|migrations run]
    changes: [migration|migrations run --no-dry-run, migration|migrations run --dry-run=false, deploy]
    otherwise: verbs
    examples:
      ask: [sanity dataset delete production, sanity migration run x --no-dry-run]
      allow: [sanity dataset export production, sanity build, sanity migration run x]

  other hosts:
    programs:
      [koyeb, scalingo, clever, northflank, qovery, zeabur, caprover, deployctl, gigalixir, aptible, convox, porter,
       terminus, acli, fastly, akamai, swa, appwrite, shuttle, encore, contentful, balena, shorebird, appcenter]
    valueFlags: [-a, --app, --org, --project, -e, --env, --environment, --region, --token, -o, --output]
    local: [init, dev, build, test, gen, generate, doctor, compute build|serve|init]
    reads: [apps list, activity]
    changes: [deploy, ... deploy|delete|destroy|wipe|purge|ssh]
    otherwise: verbs
    dryRun: [--dry-run]
    examples:
      ask: [koyeb service delete list, "terminus env:wipe site.live", fastly purge --all, deployctl deploy]
      allow: [koyeb service list, scalingo -a api logs, fastly compute build]
