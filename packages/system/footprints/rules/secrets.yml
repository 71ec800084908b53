title: Secrets, keys and certificates
rules:
  vault:
    programs: [vault, bao]
    valueFlags: [-address, -namespace, -format, -field, -mount, -method, -ca-cert]
    local: [version, print token, policy fmt, server -dev]
    reads: [status, path-help, token capabilities, operator members|key-status, operator raft snapshot save]
    changes: [kv undelete, token|lease renew, secrets|auth tune, operator seal|unseal|init|rekey|step-down]
    otherwise: verbs
    dryRun: [-output-curl-string, -output-policy]
    reason: may change or delete secrets
    examples:
      ask: [vault kv destroy -versions=1 kv/app, vault secrets disable kv, bao operator seal, vault write kv/list a=b]
      allow: [vault kv get -mount kv delete, vault status, vault policy list, vault token lookup]

  1password:
    programs: [op]
    valueFlags: [--account, --vault, --format, --session, --config, --env-file]
    runs: [run COMMAND, plugin run COMMAND]
    reads: [inject, signin]
    changes: [item share]
    otherwise: verbs
    dryRun: [item create|edit --dry-run]
    reason: may change or delete secrets
    examples:
      ask: [op item delete Database, op vault rm Team, op run --env-file .env -- git push]
      allow: [op item get Database, "op read op://app/db/password", op run -- npm test]

  doppler:
    valueFlags: [-p, --project, -c, --config, -t, --token, --scope, --command, --mount]
    runs: [run --command SCRIPT, run COMMAND]
    local: [setup, configure get|debug, run clean]
    reads: [me, secrets, projects, configs, environments, activity]
    changes:
      - secrets set|delete|upload
      - secrets notes set
      - projects|configs|environments create|delete|update|rename|clone|lock|unlock
      - configs tokens create|revoke
      - configs logs rollback
    otherwise: verbs
    reason: may change or delete secrets
    examples:
      ask: [doppler secrets delete KEY, doppler run -- git push, doppler run --command "git push"]
      allow: [doppler secrets, doppler secrets get KEY --plain, doppler run -p api -c dev -- npm test]

  infisical:
    valueFlags: [--env, -e, --path, --projectId, --domain, --token, --command, -c]
    runs: [run -c|--command SCRIPT, run COMMAND]
    local: [scan, init]
    reads: [secrets, export]
    changes: [secrets set|delete, secrets folders create|delete]
    otherwise: verbs
    reason: may change or delete secrets
    examples:
      ask: [infisical secrets delete KEY, infisical run --env prod -- git push]
      allow: [infisical secrets --env dev, infisical run -- npm test]

  bitwarden:
    programs: [bw, bws, rbw]
    valueFlags: [--session, -t, --access-token, --project-id, --search, -o, --output]
    runs: [run COMMAND]
    local: [generate, encode, lock, unlock]
    reads: [sync, code]
    otherwise: verbs
    reason: may change or delete secrets
    examples:
      ask: [bw delete item 7 --permanent, bws secret edit 7 --value x, bws run -- git push]
      allow: [bw list items, bw sync, bws secret get 7, bws run -- npm test]

  pass:
    programs: [pass, gopass, passage]
    changes:
      - rm|remove|delete|insert|add|edit|generate|mv|move|rename|cp|copy|init|sync
      - recipients|mounts add|remove|rm
    runs: [env * COMMAND]
    otherwise: local
    risk: other
    reason: changes the password store
    examples: { ask: [pass rm -r work, gopass generate work/db], allow: [pass work/db, pass show delete, gopass ls] }

  pass git:
    programs: [pass git, gopass git]
    local: [log, status, diff, show]
    otherwise: changes
    reason: changes or publishes the password store
    examples: { ask: [pass git push], allow: [pass git log] }

  sops:
    changes: [publish]
    otherwise: local
    reason: publishes secrets
    examples: { ask: [sops publish secrets.yml], allow: [sops -d secrets.yml, sops rotate -i secrets.yml] }

  chamber:
    valueFlags: [-b, --backend, -r, --retries, -f, --format]
    reads: [env, export, history]
    otherwise: verbs
    reason: may change or delete secrets
    examples: { ask: [chamber write api key x, chamber delete api key], allow: [chamber env api, chamber list api] }

  teller:
    valueFlags: [-c, --config]
    runs: [run COMMAND]
    local: [new]
    reads: [show, env, sh, export, scan, redact, template]
    otherwise: verbs
    reason: may change or delete secrets
    examples: { ask: [teller delete KEY, teller run -- git push], allow: [teller show, teller run -- npm test] }

  berglas:
    runs: [exec COMMAND]
    reads: [access]
    otherwise: verbs
    reason: may change or delete secrets
    examples: { ask: [berglas delete bucket/key], allow: [berglas access bucket/key, berglas exec -- npm test] }

  secret services:
    programs: [akeyless, conjur, credstash, lpass, dcli, ksm, vlt, envkey]
    valueFlags: [--profile, -n, --name, -i, --id, -r, --region]
    reads: [getall, keys, auth]
    otherwise: verbs
    reason: may change or delete secrets
    examples:
      ask: [akeyless delete-item --name /db, conjur variable set -i db -v x, lpass rm db, credstash put db x]
      allow: [akeyless get-secret-value --name /db, conjur list, lpass show db]

  keychain:
    programs: [security]
    looks: [find-*, show-*, dump-*, list-keychains, default-keychain, login-keychain, verify-cert, error]
    local: [cms, export, lock-keychain, unlock-keychain]
    changes: [list-keychains|default-keychain|login-keychain -s]
    otherwise: changes
    risk: other
    reason: changes the keychain
    examples:
      ask: [security delete-keychain login.keychain, security list-keychains -s build.keychain]
      allow: [security find-identity -v -p codesigning, security cms -D -i app.mobileprovision]

  keyrings:
    programs: [secret-tool, keyring, keyctl, keepassxc-cli]
    local: [lookup, search, get, show, ls, list, read, print, describe, db-info, generate, diceware, export]
    otherwise: changes
    alone: local
    risk: other
    reason: changes stored credentials
    examples:
      ask: [secret-tool clear service api, keyring del api me, keepassxc-cli rm db.kdbx api]
      allow: [secret-tool lookup service api, keyctl show]

  keytool:
    changes: [-delete|-storepasswd|-keypasswd|-changealias, -importcert|-import -cacerts]
    otherwise: local
    risk: other
    reason: changes a store of keys
    examples: { ask: [keytool -delete -alias release], allow: [keytool -list -v, keytool -genkeypair -alias dev] }

  gpg:
    programs: [gpg, gpg2, gpgsm]
    changes: [--delete-*, --send-key*, --edit-key|--edit-card|--card-edit, --quick-revoke-*, --passwd]
    otherwise: local
    dryRun: [--delete-* --dry-run]
    risk: other
    reason: deletes, changes or publishes a key
    examples:
      ask: [gpg --batch --delete-secret-keys AB12, gpg --send-keys AB12]
      allow: [gpg --list-secret-keys, gpg --verify x.sig]

  ssh-add:
    changes: [-D|-d|-e|-x]
    otherwise: local
    risk: other
    reason: takes keys away from the SSH agent
    examples: { ask: [ssh-add -D], allow: [ssh-add -l] }

  ssh-copy-id:
    otherwise: changes
    dryRun: [-n]
    reason: lets a key log in to a server
    examples: { ask: [ssh-copy-id me@example.com], allow: [ssh-copy-id -n me@example.com] }

  ykman:
    valueFlags: [-d, --device]
    local: [list, info, "* info", oath accounts list|code]
    otherwise: verbs
    risk: other
    reason: changes a hardware key
    examples: { ask: [ykman piv reset, ykman otp swap], allow: [ykman list, ykman piv info] }

  certbot:
    valueFlags: [-d, --domain, --cert-name, -w, --webroot-path, -m, --email, --config-dir]
    local: [certificates, plugins]
    reads: [show_account]
    otherwise: changes
    dryRun: [renew|certonly --dry-run]
    reason: issues, revokes or deletes a certificate
    examples:
      ask: [certbot revoke --cert-name example.com, certbot --nginx -d example.com]
      allow: [certbot certificates, certbot renew --dry-run]

  acme clients:
    programs: [acme.sh, lego, dehydrated]
    local: [list, dnshelp, --list|--info|--env]
    otherwise: changes
    reason: issues, revokes or deletes a certificate
    examples: { ask: [acme.sh --revoke -d example.com, lego revoke], allow: [acme.sh --list, lego list] }

  mkcert:
    changes: [-install|-uninstall]
    otherwise: local
    risk: privilege
    reason: changes which certificates the machine trusts
    examples: { ask: [mkcert -install], allow: [mkcert localhost] }

  cosign:
    local: [generate-key-pair, public-key, version]
    reads: [tree, triangulate, save]
    changes: [sign, sign-blob, attest, clean]
    otherwise: verbs
    reason: publishes or deletes signatures
    examples: { ask: [cosign sign example.com/app, cosign clean example.com/app], allow: [cosign verify app] }
