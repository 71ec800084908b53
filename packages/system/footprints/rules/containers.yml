title: Containers, clusters and virtual machines
rules:
  docker:
    programs: [docker, podman, nerdctl, finch]
    valueFlags:
      [-H, --host, -c, --context, --config, -l, --log-level, --connection, --url, --namespace, -e, --env, --env-file,
       -u, --user, -w, --workdir, --format, --filter]
    runsElsewhere: [exec * COMMAND, container exec * COMMAND]
    copies: [cp, container cp]
    uses:
      - build|pull|bake|start|unpause|tag|load|import|commit|init
      - container|pod|machine|vm start|unpause
      - image|buildx|builder tag|load|import|build|bake|pull
      - volume|network|pod|buildx|manifest create
    reads:
      - ps|images|port|logs|inspect|history|events|stats|search|version|info|top|diff
      - container|image|volume|network|system|context|service|stack|node ls|list|ps|logs|inspect|df|info|services
      - swarm join-token
    changes:
      - rm|remove|rmi|prune|kill|stop|restart|push|login|logout|update|rename|pause|untag|auto-update
      - container|image|volume|network|system|builder|buildx|pod|manifest rm|remove|prune|push|reset|disconnect
      - container|pod|machine|vm|desktop kill|stop|restart|pause|update|rename|rm|remove|reset|ssh
      - service|stack|node|secret|config create|deploy|up|down|update|rollback|scale|promote|demote|rm|remove
      - context|plugin|model|trust use|update|install|upgrade|disable|push|sign|revoke|rm|remove
      - swarm
      - swarm join-token --rotate
      - volume import
      - kube down
      - kube|play --down|--replace
      - build|buildx|builder|image --push
      - build|buildx|builder|image -o|--output=*push=true*|*type=registry*
      - buildx imagetools create
    otherwise: uses
    alone: local
    dryRun: [buildx imagetools create --dry-run, auto-update --dry-run]
    reason: may remove or change containers, images or their data
    examples:
      ask:
        - docker volume rm data
        - docker system prune -af
        - docker --context prod service scale web=0
        - docker buildx build --push -t app .
        - docker exec db psql -c "drop table users"
        - docker exec web rm -rf /data
      allow:
        - docker ps -a
        - docker logs -f rm
        - docker build -t app .
        - docker stack services deploy
        - docker exec db psql -c "select 1"

  compose:
    programs: [docker compose, podman compose, nerdctl compose, finch compose, docker-compose, podman-compose]
    valueFlags:
      [-H, --host, --context, -f, --file, -p, --project-name, --profile, --env-file, --project-directory, --ansi,
       --progress, --parallel, -e, --env, -u, --user, -w, --workdir, --index]
    runsElsewhere: [exec * COMMAND]
    copies: [cp]
    local: [config, convert]
    reads: [ps, images, port, volumes]
    uses: [up, start, create, unpause, watch, build, pull, attach]
    changes: [down, down -v, rm, kill, stop, restart, pause, scale, push, publish, build --push, up -V|--renew-anon-volumes]
    otherwise: verbs
    dryRun: [down|rm|kill|stop|restart|up|push|build --dry-run]
    reason: may remove or change containers, images or their data
    examples:
      ask:
        - docker compose -f dev.yml down -v
        - docker-compose rm -f db
        - docker compose up -d --renew-anon-volumes
        - docker compose exec -T db psql -c "truncate users"
      allow:
        - docker compose --profile dev up -d --build
        - docker compose logs -f down
        - docker-compose config
        - docker compose exec -T db psql -c "select 1"

  kubectl:
    programs: [kubectl, k, oc, kubecolor, k3s kubectl, k0s kubectl, microk8s kubectl, microk8s.kubectl]
    valueFlags:
      [-n, --namespace, --context, --cluster, --kubeconfig, --user, -s, --server, --token, --as, --as-group, -v,
       --request-timeout, -o, --output, -l, --selector, -c, --container, -f, --filename, -k, --kustomize]
    runsElsewhere: [exec -- COMMAND, exec * COMMAND, rsh * COMMAND]
    copies: [cp, rsync]
    local: [kustomize, options, config view|current-context|get-*, plugin list]
    reads:
      - get|describe|logs|top|events|explain|diff|wait|version|api-resources|api-versions|cluster-info
      - port-forward|proxy|projects|process|tree|neat
      - auth can-i|whoami
      - rollout status|history
      - apply view-last-applied
      - adm top|node-logs
    changes:
      - run|debug|expose|autoscale|label|annotate|taint|cordon|uncordon|certificate|rollout|auth|config|apply
      - adm|tag|idle|rsh|start-build|new-*
    otherwise: verbs
    dryRun: [--dry-run, set|label|annotate|patch --local]
    reason: may change a cluster
    examples:
      ask:
        - kubectl -n prod delete pod list
        - kubectl rollout undo deploy logs
        - kubectl apply -f app.yml --dry-run=none
        - kubectl exec db-0 -- psql -c "drop table users"
        - oc adm drain node-1
      allow:
        - kubectl get deploy delete-me
        - kubectl auth can-i delete pods
        - kubectl rollout status deploy/api
        - kubectl apply -f app.yml --dry-run=server
        - kubectl exec -it db-0 -- ls /data

  helm:
    programs: [helm, helm3, microk8s helm, microk8s helm3]
    valueFlags: [-n, --namespace, --kube-context, --kubeconfig, -f, --values, --set, --version, -o, --output]
    local: [create, lint, template, package, env, unittest, repo index]
    reads: [diff, status, history|hist, dependency|dep list|update|up|build, repo add|update|up]
    changes: [test]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a cluster or a chart registry
    examples:
      ask: [helm uninstall list, helm upgrade --install api ., helm rollback api 1, helm test api]
      allow: [helm template delete-me ., helm diff upgrade api ., helm upgrade api . --dry-run, helm dep update]

  helmfile:
    programs: [helmfile, helmwave]
    valueFlags: [-e, --environment, -f, --file, -l, --selector, -n, --namespace, --kube-context]
    local: [build, template, write-values]
    reads: [deps, repos]
    changes: [test]
    otherwise: verbs
    reason: may change a cluster
    examples: { ask: [helmfile -e prod apply, helmfile destroy], allow: [helmfile -e prod diff, helmfile template] }

  manifest tools:
    programs: [kustomize, kubeconform, kubeval, kube-linter, kube-score, ytt, hadolint, kubebuilder, helm-docs]
    otherwise: local
    examples: { allow: [kustomize edit remove resource a.yml, kustomize build overlays/prod] }

  cluster viewers:
    programs: [stern, kubetail, popeye, kubent, dive]
    otherwise: reads
    examples: { allow: [stern deploy/api, stern purge] }

  argocd:
    valueFlags: [--server, --auth-token, --config, --argocd-context, --kube-context, -o, --output, -N]
    reads: [app diff|history|logs|manifests|resources, account can-i, appset generate]
    changes: [app actions run]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a cluster
    examples: { ask: [argocd app sync api, argocd app delete list], allow: [argocd app diff delete-me] }

  flux:
    valueFlags: [-n, --namespace, --context, --kubeconfig, --timeout]
    local: [build, envsubst]
    reads: [tree, trace, diff, export, logs, events]
    changes: [bootstrap, reconcile, tag]
    otherwise: verbs
    dryRun: [create|install --export, uninstall --dry-run]
    reason: may change a cluster
    examples: { ask: [flux reconcile ks logs, flux uninstall], allow: [flux get all, flux install --export] }

  istioctl:
    valueFlags: [-n, --namespace, -i, --istioNamespace, --context, -c, --kubeconfig, -f, -o]
    local: [manifest generate, kube-inject]
    reads: [analyze, proxy-status|ps, proxy-config|pc, ztunnel-config, dashboard, x|experimental precheck]
    changes: [proxy-config|pc log --level]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a cluster
    examples: { ask: [istioctl uninstall --purge], allow: [istioctl analyze -A, istioctl pc routes web] }

  eksctl:
    valueFlags: [-p, --profile, -r, --region, -f, --config-file, -c, --cluster, -n, --name]
    otherwise: verbs
    dryRun: [create --dry-run]
    reason: may change a cluster
    examples: { ask: [eksctl delete cluster -n list], allow: [eksctl get clusters, eksctl utils describe-stacks] }

  kops:
    valueFlags: [--name, --state, --config, -o]
    reads: [update|rolling-update|upgrade|delete cluster]
    changes: [update|rolling-update|upgrade|delete cluster -y|--yes]
    otherwise: verbs
    reason: may change a cluster
    examples: { ask: [kops delete cluster x --yes], allow: [kops update cluster x, kops validate cluster] }

  kubeadm:
    valueFlags: [--config, --kubeconfig]
    reads: [upgrade plan|diff]
    changes: [init, join]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a cluster
    examples: { ask: [kubeadm reset -f, kubeadm certs renew all], allow: [kubeadm upgrade plan, kubeadm token list] }

  talosctl:
    valueFlags: [-n, --nodes, -e, --endpoints, --context, --talosconfig, --cluster]
    local: [gen, machineconfig]
    reads: [health, dmesg, dashboard, containers, processes, memory, mounts, netstat, disks, time, etcd members]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a cluster
    examples: { ask: [talosctl -n 10.0.0.2 reset], allow: [talosctl -n 10.0.0.2 health] }

  cluster tools:
    programs:
      [linkerd, cilium, calicoctl, clusterctl, cmctl, kapp, kpt, tk, timoni, tkn, argo, virtctl, vcluster,
       rancher, rosa, rke, k0sctl, k3sup, kubectl argo rollouts, kubectl-argo-rollouts, crossplane, werf, kubeone]
    valueFlags: [-n, --namespace, --context, --kubeconfig, -o, --output, -f]
    local: [build, render, fmt, eval, generate, fn, pkg]
    changes: [deploy, converge, dismiss, undo, renew]
    otherwise: verbs
    dryRun: [--dry-run, --diff-run]
    reason: may change a cluster
    examples:
      ask: [vcluster delete dev, kapp delete -a api, kubectl argo rollouts promote api]
      allow: [linkerd check, kubectl argo rollouts get rollout api]

  local clusters:
    programs: [kind, k3d, minikube, crc, ctlptl, microk8s]
    valueFlags: [-n, --name, -p, --profile, --config, --kubeconfig]
    runsElsewhere: [ssh COMMAND]
    local: [start, create, load, build, cluster|registry create|start, image import|load|build, addons enable]
    reads: [ip, service, dashboard, docker-env, podman-env]
    otherwise: verbs
    reason: may remove or change a cluster and its data
    examples:
      ask: [kind delete cluster, k3d cluster delete list, minikube delete --all]
      allow: [kind create cluster, kind load docker-image app, minikube status]

  minikube kubectl:
    reads: [get|describe|logs|top]
    otherwise: changes
    reason: may change a cluster
    examples: { ask: [minikube kubectl -- delete pod web], allow: [minikube kubectl get pods] }

  skaffold:
    programs: [skaffold, tilt, devspace, garden, okteto]
    valueFlags: [-f, --filename, --file, -p, --profile, -n, --namespace, --kube-context, --context, --env]
    local: [init, fix, diagnose, doctor, render, schema]
    reads: [build]
    changes: [run, dev, debug, ci, deploy, verify, build --push]
    otherwise: verbs
    reason: may change a cluster
    examples: { ask: [skaffold run, tilt down, devspace purge], allow: [skaffold render, tilt get uiresources] }

  nomad:
    programs: [nomad, nomad-pack, levant]
    valueFlags: [-address, -region, -namespace, -token, -task, -var, -var-file]
    runsElsewhere: [alloc exec * COMMAND, exec * COMMAND]
    local: [fmt, init, job init, render]
    reads: [server members, job allocs|deployments, alloc fs, monitor]
    changes: [run, job run|dispatch|revert, alloc signal]
    otherwise: verbs
    reason: may change a cluster
    examples: { ask: [nomad job stop -purge list, nomad job run logs], allow: [nomad job plan api.hcl, nomad status] }

  consul:
    valueFlags: [-http-addr, -token, -datacenter]
    reads: [members, monitor, rtt, catalog, snapshot save]
    changes: [watch]
    otherwise: verbs
    reason: may change a cluster
    examples: { ask: [consul kv delete -recurse app/, consul leave], allow: [consul kv get app/x, consul members] }

  crictl:
    programs: [crictl, ctr]
    valueFlags: [-r, --runtime-endpoint, -n, --namespace, -a, --address, -o, --output]
    runsElsewhere: [exec * COMMAND]
    reads: [ps, pods, inspecti, inspectp, imagefsinfo, statsp]
    changes: [rmp, stopp, runp, run]
    otherwise: verbs
    reason: may remove or change containers, images or their data
    examples: { ask: [crictl rmi --prune, ctr -n k8s.io images rm x], allow: [crictl ps, ctr images ls] }

  skopeo:
    valueFlags: [--override-os, --override-arch, --authfile, --creds, --src-creds, --dest-creds]
    reads: ["copy * dir:*|oci:*|oci-archive:*|docker-archive:*"]
    otherwise: verbs
    dryRun: [sync --dry-run]
    reason: may change images in a registry
    examples:
      ask: ["skopeo delete docker://r/app:1", "skopeo copy dir:app docker://r/app:1"]
      allow: ["skopeo list-tags docker://r/app", "skopeo copy docker://r/app:1 dir:app"]

  crane:
    programs: [crane, gcrane, oras, regctl, imgpkg]
    valueFlags: [--platform, -u, --username, -p, --password, -o, --output]
    reads: [digest, manifest, config, catalog, discover, resolve, repo tags, image digest|manifest|config]
    changes: [manifest push|put|delete|rm, index, mutate, rebase, flatten, append, gc]
    otherwise: verbs
    reason: may change images in a registry
    examples: { ask: ["crane tag r/app:1 latest", "oras manifest delete r/app:1"], allow: ["crane digest r/app:1"] }

  image builders:
    programs: [buildah, pack, depot, earthly]
    changes: [push, rm, rmi, prune, login, manifest push|rm, --push|--publish]
    otherwise: local
    reason: may remove or publish images
    examples: { ask: [buildah rmi -a, pack build app --publish], allow: [buildah bud -t app ., pack build app] }

  ko:
    local: [build|resolve -L|--local, build|resolve --push=false, version]
    otherwise: changes
    alone: local
    reason: publishes images or changes a cluster
    examples: { ask: [ko build ./cmd/app, ko apply -f config], allow: [ko build --local ./cmd/app] }

  vagrant:
    valueFlags: [-c, --command, --provider]
    runsElsewhere: [ssh -c|--command SCRIPT, ssh * -c|--command SCRIPT]
    local: [init, up, resume, snapshot save]
    reads: [ssh-config, port, box add|outdated]
    changes: [halt, reload]
    otherwise: verbs
    dryRun: [box prune --dry-run|-n]
    reason: may remove or change a virtual machine
    examples: { ask: [vagrant destroy -f, vagrant snapshot restore a], allow: [vagrant up, vagrant global-status] }

  multipass:
    runsElsewhere: [exec * -- COMMAND, exec * COMMAND]
    copies: [transfer]
    local: [launch, start]
    reads: [networks]
    otherwise: verbs
    reason: may remove or change a virtual machine
    examples: { ask: [multipass delete --purge dev], allow: [multipass list, multipass exec dev -- ls] }

  virsh:
    valueFlags: [-c, --connect]
    local: [start]
    reads: ["*info|*list|*dumpxml|*stats|*stat", domstate|domifaddr|domid|domuuid|capabilities|uri|net-dhcp-leases]
    changes: [undefine|*-undefine|define|shutdown|setmem|setvcpus|snapshot-revert|blockresize]
    otherwise: verbs
    reason: may remove or change a virtual machine
    examples: { ask: [virsh undefine list, virsh vol-wipe disk], allow: [virsh domblklist web, virsh list --all] }

  VBoxManage:
    programs: [VBoxManage, vboxmanage]
    local: [startvm]
    reads: [list, showvminfo, showmediuminfo, showhdinfo, getextradata, snapshot * list, guestproperty get|enumerate]
    otherwise: changes
    alone: local
    reason: may remove or change a virtual machine
    examples: { ask: [VBoxManage unregistervm dev --delete], allow: [VBoxManage showvminfo dev] }

  incus:
    programs: [incus, lxc]
    valueFlags: [--project, --env, --cwd, --user, -f, --format]
    runsElsewhere: [exec * -- COMMAND, exec * COMMAND]
    local: [launch, init, start]
    changes: [rebuild, query -X|--request=put|post|patch|delete]
    otherwise: verbs
    reason: may remove or change containers, images or their data
    examples: { ask: [lxc delete -f list, incus exec db -- rm -rf /data], allow: [lxc list, incus config show db] }

  proxmox:
    programs: [qm, pct, pvesh, pvesm, pveum]
    runsElsewhere: [exec * -- COMMAND]
    reads: [config, pending, listsnapshot, df]
    changes: [shutdown, template, free, delsnapshot]
    otherwise: verbs
    reason: may remove or change a virtual machine
    examples: { ask: [qm destroy 100, pvesh delete /pools/x], allow: [qm config 100, pvesh get /nodes] }

  desktop machines:
    programs: [colima, limactl, orb, orbctl, rdctl, tart, utmctl, prlctl, docker-machine, distrobox, toolbox]
    valueFlags: [-p, --profile, -m, --machine, -u, --user]
    runsElsewhere: [ssh|enter -- COMMAND, shell|exec * COMMAND]
    local: [start, create]
    reads: [ip, env, ssh-config]
    changes: [run]
    otherwise: verbs
    reason: may remove or change a virtual machine
    examples:
      ask: [colima delete, limactl factory-reset default, orb reset]
      allow: [colima start, limactl shell default ls, orb list]

  ddev:
    programs: [ddev, lando, fin]
    valueFlags: [-s, --service, -d, --dir, -u, --user]
    runs: [exec COMMAND, COMMAND]
    local: [start, restart, stop, poweroff, config, init, launch, xdebug, snapshot, export-db, db-export, help]
    reads: [describe, status, list, info, logs, version]
    changes:
      - delete|destroy|clean|rebuild|remove|rm|import-db|import-files|db-import|pull|push|share|ssh|db
      - snapshot restore
      - snapshot --cleanup
      - stop -R|--remove-data
    reason: may remove or replace a development site's data
    examples:
      ask: [ddev delete -Oy, ddev import-db --file dump.sql, lando destroy -y, ddev psql -c "drop table users"]
      allow: [ddev start, ddev describe, lando info, ddev composer install]

  devcontainer:
    valueFlags: [--workspace-folder, --config, --container-id, --id-label, --remote-env]
    runsElsewhere: [exec COMMAND]
    changes: [features|templates publish, build --push, up --remove-existing-container]
    otherwise: local
    reason: may remove or change containers, images or their data
    examples: { ask: [devcontainer build --push], allow: [devcontainer up --workspace-folder .] }
