title: Payments, messages, monitoring and other services
rules:
  stripe:
    valueFlags: [--api-key, -p, --project-name, --config, -d, --data, --stripe-account, --forward-to]
    local: [version, resources, config --list, serve]
    reads: [listen, logs tail, status, get, samples, "* list|retrieve|search"]
    changes: [trigger, fixtures, post, delete, events resend, "* pay|confirm|finalize_invoice"]
    otherwise: verbs
    reason: may move money or change a payment account
    examples:
      ask: [stripe refunds create --charge ch_1, stripe customers delete cus_1, stripe events resend evt_1]
      allow: [stripe listen --forward-to localhost, stripe logs tail, stripe charges retrieve ch_1]

  twilio:
    valueFlags: [-p, --profile, -o, -l]
    local: ["profiles:list|profiles:use", "serverless:init|serverless:start"]
    reads: ["*:list|*:fetch"]
    otherwise: verbs
    reason: may send a message or change an account
    examples:
      ask: ["twilio api:core:messages:create --to +15550100", "twilio api:core:incoming-phone-numbers:remove"]
      allow: ["twilio api:core:messages:list", "twilio api:sync:v1:services:fetch --sid IS1"]

  mail:
    programs: [mail, mailx, s-nail, sendmail, msmtp, ssmtp, mutt, neomutt, swaks, sendemail]
    looks: [-bp]
    otherwise: changes
    reason: sends mail
    examples: { ask: [mail -s Hello me@example.com, sendmail -t], allow: [sendmail -bp] }

  mail queue:
    programs: [postqueue, postsuper]
    looks: [-j]
    changes: [-d|-f|-r|-h|-H|-i|-s]
    otherwise: local
    reason: sends or deletes queued mail
    examples: { ask: [postsuper -d ALL, postqueue -f], allow: [postqueue -p] }

  messaging:
    programs: [slack, resend, postmark, mailgun, vonage, signal-cli, himalaya, ntfy, knock, novu]
    valueFlags: [-a, --account, --app]
    reads: [doctor, subscribe|sub]
    otherwise: verbs
    reason: may send a message or change an account
    examples:
      ask: [slack deploy, ntfy publish alerts hello, himalaya message delete 7, resend emails send]
      allow: [slack app list, himalaya envelope list]

  sentry-cli:
    valueFlags: [-o, --org, -p, --project, --url, --auth-token, --log-level]
    runs: [monitors run * COMMAND]
    local: [sourcemaps inject|resolve, debug-files check|find|bundle-sources, releases propose-version]
    changes: [releases finalize, monitors run]
    otherwise: verbs
    examples:
      ask: [sentry-cli releases delete 1.0, sentry-cli issues resolve --all, sentry-cli sourcemaps upload dist]
      allow: [sentry-cli releases list, sentry-cli info, sentry-cli sourcemaps inject dist]

  datadog:
    programs: [datadog-ci, dog, dogshell]
    valueFlags: [--config, --service, --api-key, --application-key]
    reads: [event stream, gate evaluate]
    changes: [synthetics run-tests, tag --tags, "* instrument|uninstrument"]
    otherwise: verbs
    dryRun: [--dry-run]
    examples:
      ask: [dog monitor delete 7, dog monitor mute_all, datadog-ci sourcemaps upload dist]
      allow: [dog monitor show_all, datadog-ci sourcemaps upload dist --dry-run]

  newrelic:
    valueFlags: [--profile, -a, --accountId, --format, -q, --query]
    reads: [nrql query|history]
    changes: [nerdgraph query, synthetics run]
    otherwise: verbs
    examples:
      ask: [newrelic entity tags delete --guid A, newrelic nerdgraph query mutation]
      allow: [newrelic entity search --name api, newrelic nrql query -q "SELECT 1"]

  grafana:
    programs: [grafana, grafana-cli, grafanactl, grr, gdg, mimirtool, cortextool, lokitool, logcli]
    valueFlags: [--config, --homepath, --context, --address, --addr, --id]
    local: [rules check|lint|prepare, config check|current-context|use-context]
    reads: [labels, series, instant-query, analyze]
    changes: [rules|alertmanager load]
    otherwise: verbs
    dryRun: [resources push|delete --dry-run]
    examples:
      ask: [grafana-cli admin reset-admin-password x, grr apply dashboards, mimirtool rules sync rules.yml]
      allow: [grafana-cli plugins ls, grr diff dashboards, logcli labels job]

  amtool:
    valueFlags: [--alertmanager.url, -o, --output]
    local: [check-config, template render]
    reads: [alert, silence, config, cluster]
    changes: [alert add, silence add|expire|import|update]
    examples: { ask: [amtool silence add alertname=Down], allow: [amtool silence query, amtool alert] }

  promtool:
    reads: [query, debug]
    changes: [push]
    otherwise: local
    examples: { ask: [promtool push metrics localhost], allow: [promtool check rules rules.yml] }

  on call:
    programs: [pd, opsgenie-lamp, rootly]
    reads: [schedule|ep|user oncall, incident alerts|analytics]
    changes: [incident ack|resolve]
    otherwise: verbs
    examples: { ask: [pd incident resolve -i P1, pd incident ack --me], allow: [pd incident list] }

  checkly:
    reads: [test, runtimes]
    otherwise: verbs
    dryRun: [deploy -p|--preview]
    examples: { ask: [checkly deploy, checkly destroy], allow: [checkly test, checkly deploy --preview] }

  feature flags:
    programs: [ldcli, configcat, flagsmith, unleash]
    valueFlags: [--access-token, --project, --environment, --flag, -o, --output]
    local: [dev-server]
    changes: [flags toggle-on|toggle-off]
    otherwise: verbs
    examples: { ask: [ldcli flags toggle-on --flag x, ldcli flags delete --flag x], allow: [ldcli flags list] }

  auth0:
    valueFlags: [--tenant]
    local: [tenants use]
    reads: [api get, logs tail|list]
    changes: [api post|put|patch|delete]
    otherwise: verbs
    examples: { ask: [auth0 users delete 7, auth0 api delete users/7], allow: [auth0 apps list, auth0 logs tail] }

  identity providers:
    programs: [okta, kcadm.sh, ory, a0deploy, fga, workos, clerk, gam]
    valueFlags: [-r, --realm, --project, --store-id]
    otherwise: verbs
    examples:
      ask: [okta apps delete 7, kcadm.sh delete realms/test, a0deploy import, gam delete user me]
      allow: [okta apps list, kcadm.sh get users -r test, a0deploy export]

  directories:
    programs: [ldapadd, ldapmodify, ldapdelete, ldapmodrdn, ldappasswd]
    otherwise: changes
    dryRun: [-n]
    reason: changes a directory
    examples: { ask: [ldapdelete -r ou=people], allow: [ldapmodify -n -f change.ldif] }

  business platforms:
    programs: [sf, sfdx, hs, zapier, storyblok, datocms, crowdin, lokalise2, phrase, tx]
    valueFlags: [-o, --target-org, -q, --query]
    local: [build, init, project generate]
    reads: [org display, project deploy report|preview|validate]
    changes: [apex run, data upsert]
    otherwise: verbs
    dryRun: [--dry-run, --dryrun]
    examples:
      ask: [sf org delete scratch, sf project deploy start, crowdin upload sources, tx push -s]
      allow: [sf org list, sf project deploy start --dry-run, crowdin download]

  hugging face:
    programs: [hf, huggingface-cli]
    valueFlags: [--repo-type, --token, --revision]
    local: [env, version, cache, scan-cache, delete-cache]
    reads: [jobs ps, repo tag list]
    changes: [jobs run, jobs uv run]
    otherwise: verbs
    examples: { ask: [hf upload me/model ., hf repo delete me/model], allow: [hf download gpt2, hf auth whoami] }

  wandb:
    valueFlags: [-p, --project, -e, --entity]
    local: [offline, online, enabled, disabled, status, init, artifact cache cleanup]
    changes: [sweep, agent]
    otherwise: verbs
    examples: { ask: [wandb sync --clean, wandb artifact put model], allow: [wandb offline, wandb artifact get a/b] }

  mlflow:
    local: [ui, server, run, doctor, models serve|predict|build-docker]
    reads: [experiments csv]
    changes: [gc, artifacts log-artifact|log-artifacts]
    otherwise: verbs
    examples: { ask: [mlflow gc, mlflow experiments delete -x 7], allow: [mlflow ui, mlflow runs list] }

  model services:
    programs: [kaggle, openai, replicate, comet, clearml-data]
    reads: [competitions files|leaderboard|submissions, datasets files|metadata, api *.list|*.retrieve|*.get]
    changes: [datasets version, run, datasets metadata --update]
    otherwise: verbs
    examples:
      ask: [kaggle competitions submit -f out.csv, kaggle datasets version -m new, openai api files.delete -i f1]
      allow: [kaggle datasets download a/b, openai api models.list]

  ollama:
    local: [list|ls, ps, show, serve, run, create, stop]
    reads: [pull]
    changes: [rm, push, cp]
    reason: deletes, replaces or publishes a model
    examples: { ask: [ollama rm llama3, ollama push me/model], allow: [ollama run llama3 delete, ollama pull llama3] }

  tailscale:
    programs: [tailscale, netbird, zerotier-cli, headscale]
    valueFlags: [--socket]
    local: [ip, version, whois, listnetworks, peers]
    reads: [netcheck, serve|funnel|lock|dns status]
    runsElsewhere: [ssh * SCRIPT]
    changes: [serve, funnel, switch]
    otherwise: verbs
    reason: changes a private network, or opens this machine to one
    examples: { ask: [tailscale down, tailscale funnel 3000], allow: [tailscale status, tailscale serve status] }

  cloudflared:
    valueFlags: [--config, --origincert, --url]
    local: [tunnel ingress validate|rule]
    changes: [--url]
    reads: [access curl|token]
    otherwise: verbs
    reason: changes a tunnel, or opens this machine to the internet
    examples:
      ask: [cloudflared tunnel delete api, cloudflared tunnel --url localhost, cloudflared tunnel route dns api x.com]
      allow: [cloudflared tunnel list, cloudflared tunnel ingress validate]

  ngrok:
    reads: [diagnose]
    changes: [http|tcp|tls]
    otherwise: verbs
    reason: changes a tunnel, or opens this machine to the internet
    examples: { ask: [ngrok http 3000, ngrok api reserved-domains delete rd_1], allow: [ngrok config check] }

  snyk:
    reads: [test, code|container|iac test, sbom, auth]
    changes: [monitor, container monitor]
    examples: { ask: [snyk monitor], allow: [snyk test] }
