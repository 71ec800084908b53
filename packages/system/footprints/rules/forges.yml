title: Forges, CI services and version control
rules:
  gh:
    valueFlags: [-R, --repo, --hostname, --json, --jq, -q, --template, --body, --title, --search, --label, --ref]
    local: [config get|list|clear-cache, alias list, auth token, repo set-default, completion, version, licenses]
    reads:
      - search|status|browse
      - auth status
      - pr checks|diff|checkout|co|status
      - co
      - run list|view|watch|download
      - repo|gist clone
      - repo deploy-key list
      - ruleset|rs check
      - extension|ext search
      - issue develop -l|--list
      - codespace|cs logs
    changes:
      - workflow run
      - run rerun|delete|cancel
      - pr|issue comment|review|ready|revert|develop|pin|unpin
      - repo fork|unarchive
      - repo deploy-key add|delete
      - label clone
      - codespace|cs ssh|rebuild
      - auth refresh|switch|setup-git
    otherwise: verbs
    dryRun: [pr create --dry-run, extension|ext upgrade --dry-run]
    examples:
      ask: [gh pr merge 1, gh run rerun 7, gh workflow run test, gh pr comment 1 --body list, gh -R a/b repo delete]
      allow: [gh run watch 7, gh search issues delete, gh auth status, gh pr list]

  glab:
    valueFlags: [-R, --repo, --hostname, -m, --message, --title, --description, --branch]
    local: [config get, alias list, completion, version]
    reads:
      - auth status
      - mr checkout|diff|approvers|issues
      - ci|pipe|pipeline status|trace|artifact|lint
      - ci config compile
      - job artifact
      - repo clone|search|contributors|archive
      - variable export
      - changelog generate
      - check-update
    changes: [ci|pipe|pipeline run|run-trig, schedule run, mr|issue|incident note|comment, mr rebase, repo fork|mirror]
    otherwise: verbs
    dryRun: [ci delete --dry-run]
    examples:
      ask: [glab mr merge 1, glab ci run, glab mr note 1 -m list, glab variable delete KEY]
      allow: [glab ci trace 7, glab issue list, glab ci delete --dry-run 7]

  hub:
    local: [status, log, diff, show, add, commit, alias]
    reads: [ci-status, browse, compare, clone, fetch, pr list|show|checkout, issue show|labels, release show|download]
    changes: [pull-request, fork, sync, api]
    otherwise: verbs
    examples: { ask: [hub pull-request -m fix, hub delete a/b, hub push], allow: [hub pr list, hub ci-status] }

  tea:
    valueFlags: [-r, --repo, -l, --login, -R, --remote, -o, --output]
    reads: [issues|issue|i|pulls|pull|pr|releases|repos|labels|milestones, clone, whoami, open]
    changes:
      - repos create-from-template
      - pulls|pull|pr create|c|edit|e|close|reopen|open|merge|m|approve|lgtm|a|reject|review|clean
      - issues|issue|i|releases|repos|labels|milestones create|c|edit|e|close|reopen|open|delete|rm|update|fork|migrate
      - releases assets create|delete|rm
      - milestones issues add|remove
      - comment
    otherwise: verbs
    examples: { ask: [tea pr merge 1, tea releases delete v1], allow: [tea issues, tea pr checkout 1] }

  graphite:
    programs: [gt]
    valueFlags: [--cwd, -m, --message]
    local: [log|ls|ll|l, info, trunk, parent, children, checkout|co, up|u|down|d|top|t|bottom|b, create|c, add, track]
    reads: [get, pr, dash]
    changes: [submit|s|ss, merge, sync, delete, modify|m, restack, squash, fold, absorb]
    otherwise: verbs
    dryRun: [submit|s|ss|merge|absorb --dry-run]
    reason: publishes or rewrites branches
    examples: { ask: [gt submit --stack, gt sync -f], allow: [gt log short, gt up, gt ss --dry-run] }

  trackers:
    programs: [jira, linear, lab, gitlab, bb, fj, gitea]
    valueFlags: [-p, --project, -c, --config, -q, --jql]
    reads: [me, serverinfo, open]
    changes: [issue comment|worklog|watch|clone]
    otherwise: verbs
    examples:
      ask: [jira issue delete X-1, jira issue move X-1 Done, jira issue watch X-1 me, gitlab project delete --id 1]
      allow: [jira issue list -p X, jira issue view X-1, jira me]

  circleci:
    valueFlags: [--host, --token, --org-id, --org-slug]
    local: [config pack, orb pack, local execute, tests glob|split, version]
    reads: [config validate|process, orb info|source|process|validate, diagnostic]
    changes: [context store-secret, pipeline run, follow]
    otherwise: verbs
    examples:
      ask: [circleci context delete github org prod, circleci orb publish orb.yml a/b@1.0.0]
      allow: [circleci config validate, circleci local execute test]

  buildkite:
    programs: [bk, buildkite-agent]
    valueFlags: [-p, --pipeline, -b, --branch]
    reads: [meta-data exists|keys, artifact shasum]
    changes: [build rebuild, job unblock, annotate]
    otherwise: verbs
    dryRun: [pipeline upload --dry-run]
    examples:
      ask: [bk build cancel 7, buildkite-agent pipeline upload]
      allow: [bk build view 7, buildkite-agent pipeline upload --dry-run]

  ci services:
    programs: [travis, drone, woodpecker-cli, sem, jenkins-cli, codefresh, gitlab-runner]
    valueFlags: [-s, --server, -auth, -n, --namespace, -r, --repo]
    local: [exec, lint, fmt]
    reads: [who-am-i, console, branches]
    changes: [build, run, verify --delete]
    otherwise: verbs
    examples:
      ask: [travis restart 7, jenkins-cli delete-job api, gitlab-runner verify --delete]
      allow: [travis logs 7, drone exec]

  local ci:
    programs: [act, gitlab-ci-local, actionlint, zizmor]
    otherwise: local
    examples: { allow: [act push, act -j test --rm, gitlab-ci-local --list] }

  mercurial:
    programs: [hg, chg, sl]
    valueFlags: [-R, --repository, --cwd, --config, -r, --rev, -m, --message]
    local: [add, addremove, remove|rm, forget, commit|ci, status|st, log, diff, purge|clean -p|--print]
    reads: [pull, clone, incoming|in, outgoing|out, pr list|pull]
    changes:
      - push|email|land
      - pr submit|unlink
      - ghstack submit|land
      - strip|debugstrip|rollback|prune|histedit|purge|clean
      - update|up|goto|checkout -C|--clean
      - revert -C|--no-backup
      - shelve -d|--delete|--cleanup
    dryRun: [rollback|revert -n|--dry-run]
    reason: publishes commits or discards work
    examples:
      ask: [hg push, hg -R lib strip -r 5, hg update -C, sl pr submit, hg purge]
      allow: [hg status, hg outgoing, hg remove old.py, hg purge --print]

  svn:
    valueFlags: [-m, --message, -F, --file, -r, --revision, --username, --password, --config-dir, --depth]
    local: [add, status|st, delete|del|remove|rm, cleanup]
    reads: [checkout|co, update|up, log, info, list|ls, cat, diff|di, blame, export]
    changes:
      - commit|ci|import|lock|unlock|revert
      - delete|del|remove|rm|mkdir|copy|cp|move|mv|rename ... *://*|^/*
      - propset|ps|propdel|pd|propedit|pe --revprop
      - cleanup --remove-unversioned|--remove-ignored
    reason: changes the repository on its server, or discards work
    examples:
      ask: [svn commit -m fix, "svn rm https://svn.example.com/trunk -m old", svn revert -R .]
      allow: [svn update, svn rm old.c, svn log -r 5]

  jj:
    valueFlags: [-R, --repository, -r, --revision, -m, --message, -b, --bookmark, --at-op, --config]
    reads: [git fetch|clone]
    changes: [git push, gerrit upload, op|operation abandon, util gc]
    runs: [util exec COMMAND]
    otherwise: local
    dryRun: [git push --dry-run, gerrit upload --dry-run]
    reason: publishes commits or drops the record that undoes an operation
    examples:
      ask: [jj git push, jj op abandon ..@-]
      allow: [jj git push --dry-run, jj abandon, jj bookmark delete old, jj git fetch]

  perforce:
    programs: [p4]
    valueFlags: [-c, -p, -u, -P]
    reads: [sync, changes, describe, diff, diff2, files, filelog, fstat, info, opened, print, edit, add, obliterate]
    changes: [submit, revert, clean, shelve, obliterate -y, client|change|branch|label|stream|user|depot -d]
    dryRun: [submit|revert|clean -n]
    examples: { ask: [p4 submit -d fix, p4 obliterate -y //depot/x], allow: [p4 opened, p4 obliterate //depot/x] }

  other version control:
    programs: [fossil, bzr, brz, darcs, pijul]
    local: [add, rm|remove|delete, status, diff, log]
    reads: [pull, clone]
    changes: [push, sync, send, obliterate, uncommit, unrecord, purge, scrub]
    dryRun: [--dry-run]
    reason: publishes commits or discards work
    examples: { ask: [fossil sync, darcs obliterate], allow: [brz remove old.c, pijul pull] }

  dvc:
    valueFlags: [--cd, -r, --remote, -j, --jobs]
    local: [add, remove, remote add|remove|modify|list, repro, checkout, stage, dag]
    reads: [pull, fetch, get, import, status, list|ls, exp pull]
    changes: [push, gc, destroy, exp push|remove]
    dryRun: [gc --dry]
    reason: publishes or deletes versioned data
    examples: { ask: [dvc push, dvc gc -w --cloud], allow: [dvc pull, dvc gc -w --dry, dvc remove data.dvc] }

  git extensions:
    programs: [git]
    valueFlags: [-C, -c, --git-dir, --work-tree, -P, --prefix]
    reads: [lfs fetch|pull|locks, subtree pull, annex get, review -l|--list|-d|--download]
    changes:
      - lfs push|lock|unlock
      - subtree|subrepo|branchless push|submit
      - flow ... publish|delete
      - flow ... finish -p|--push
      - annex drop|dropunused|dropkey|move|sync|push|export|forget|uninit
      - annex copy -t|--to
      - town sync|ship|propose|delete|kill
      - review|publish|imap-send|http-push
      - delete-branch|delete-tag|delete-merged-branches|obliterate
    dryRun: [lfs push -d|--dry-run, town --dry-run, review -n|--dry-run]
    reason: publishes or deletes commits or their files
    examples:
      ask: [git lfs push origin main, git subtree push --prefix dist origin pages, git flow feature publish x]
      allow: [git lfs push --dry-run origin main, git annex get data]

  history rewriters:
    programs: [git lfs migrate, bfg]
    local: [info, import --no-rewrite]
    otherwise: changes
    risk: history
    reason: rewrites the history
    examples: { ask: [git lfs migrate import --everything, bfg --delete-files x], allow: [git lfs migrate info] }
