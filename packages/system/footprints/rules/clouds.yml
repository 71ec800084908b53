title: Clouds and object storage
rules:
  aws:
    programs: [aws, awslocal]
    valueFlags:
      [--profile, --region, --output, --endpoint-url, --query, --color, --ca-bundle, --cli-binary-format,
       --cli-read-timeout, --cli-connect-timeout, --exclude, --include]
    copies: [s3 cp|sync]
    local: [configure list|get|list-profiles]
    reads:
      - "* describe-*|get-*|list-*|head-*|batch-get-*|batch-describe-*|search-*|lookup-*|validate-*|simulate-*"
      - "* help|wait"
      - s3 ls|presign
      - dynamodb scan|query
      - s3api select-object-content
      - logs tail|start-query|stop-query|start-live-tail|filter-log-events
      - sts assume-role|assume-role-with-*|decode-authorization-message
      - kms encrypt|decrypt
      - cloudformation detect-stack-drift
      - rds generate-db-auth-token
    changes:
      - "* tag-*|untag-*|run-*|failover-*|switchover-*|change-*|activate-*|deactivate-*"
      - "* test-failover|test-invoke-*|export-image|export-table-*"
      - ses verify-*
    otherwise: verbs
    dryRun: [--dry-run, --dryrun, --generate-cli-skeleton]
    examples:
      ask:
        - aws logs delete-log-group --log-group-name api
        - aws s3 sync . s3://site --delete
        - aws --profile p s3 rb s3://x
        - aws rds switchover-read-replica --db-instance-identifier db
        - aws ec2 terminate-instances --instance-ids i-1 --no-dry-run
      allow:
        - aws logs tail api
        - aws s3 cp s3://x/a.json a.json
        - aws s3 rm s3://x/a --dryrun
        - aws dynamodb scan --table-name delete-me
        - aws deploy list-deployments

  aws sql:
    programs: [aws athena start-query-execution, aws rds-data, aws redshift-data, aws dynamodb execute-statement]
    valueFlags: [--profile, --region, --output, --endpoint-url, --query]
    statements: { language: sql, flags: [--query-string, --sql, --statement] }
    reason: may change a database
    examples:
      ask: [aws rds-data execute-statement --sql "drop table users"]
      allow: [aws athena start-query-execution --query-string "select 1"]

  gcloud:
    programs: [gcloud, gcloud alpha, gcloud beta]
    valueFlags:
      [--project, --account, --configuration, --billing-project, --impersonate-service-account, --format, --filter,
       --verbosity, --region, --zone, --location, --command]
    runsElsewhere: [compute ssh * --command SCRIPT, compute ssh -- COMMAND]
    copies: [storage cp|rsync, compute scp]
    local: [topic, config list|get|get-value, emulators * start|env-init]
    reads:
      - secrets versions access
      - storage du|hash|sign-url
      - deploy|transfer * list|describe
      - builds triggers list|describe
      - asset search-all-*|analyze-*
      - run services proxy
    changes:
      - "* ... deploy|call|run|connect|failover|clone|snapshot|ack|seek|undelete"
      - sql|firestore|datastore export
      - pubsub subscriptions pull --auto-ack
    otherwise: verbs
    dryRun: [--dry-run, --validate-only, storage rsync -n]
    examples:
      ask:
        - gcloud compute instances delete list
        - gcloud functions deploy get-user
        - gcloud beta run deploy api --source .
        - gcloud storage rsync dist gs://site
        - gcloud compute ssh web --command "rm -rf /srv"
      allow:
        - gcloud run services list
        - gcloud beta run jobs describe delete-me
        - gcloud deploy releases list
        - gcloud secrets versions access latest --secret key
        - gcloud compute ssh web --command "ls /srv"

  az:
    valueFlags: [--subscription, -g, --resource-group, -n, --name, -o, --output, --query, -l, --location, -m, --method]
    local: [bicep build|build-params|decompile|format|lint|version]
    reads:
      - deployment|stack * what-if
      - ... lock|link|*-link-*|run-command|restore-point list|show
      - rest
    changes:
      - ... delete|create|update|set|purge|deallocate|reimage|deploy|ssh|failover|swap|regenerate|renew
      - rest -m|--method=put|post|patch|delete
      - acr build|run
      - sql db export
    otherwise: verbs
    dryRun: [--dry-run, --dryrun, --what-if, acr build --no-push]
    examples:
      ask: [az group delete -n list, az vm deallocate -g app -n web, az rest --method delete --url /subscriptions/x]
      allow: [az vm show -n delete, az lock list, az deployment group what-if -g app, az webapp log tail -n web]

  azd:
    valueFlags: [-e, --environment, -C, --cwd]
    local: [init, restore, build, package, env new|select|set]
    reads: [monitor, env refresh, auth login --check-status]
    changes: [deploy]
    otherwise: verbs
    dryRun: [provision --preview]
    examples: { ask: [azd down --purge, azd up], allow: [azd provision --preview, azd env get-values] }

  doctl:
    valueFlags: [-t, --access-token, --context, -c, --config, -o, --output, -u, --api-url, --format]
    reads:
      - account
      - databases|db connection|backups
      - compute droplet actions|backups|kernels|neighbors|snapshots
      - apps propose
    changes: [compute ssh, ... delete|rebuild|power-off|power-cycle|shutdown]
    otherwise: verbs
    examples:
      ask: [doctl compute droplet delete list, doctl registry garbage-collection start]
      allow: [doctl compute droplet list, doctl apps logs api, doctl databases connection db]

  hcloud:
    valueFlags: [--context, --config, -o, --output, --endpoint]
    runsElsewhere: [server ssh * COMMAND]
    reads: [context active, server ip]
    changes: ["* rebuild|poweroff|shutdown|change-*"]
    otherwise: verbs
    examples: { ask: [hcloud server rebuild logs --image debian-12], allow: [hcloud server describe delete-me] }

  linode-cli:
    programs: [linode-cli, linode, lin]
    valueFlags: [--as-user, --format, --delimiter, --page, --page-size]
    reads: [linodes|databases types|engines, obj la|du]
    changes: ["* *-delete|*-update|*-reset"]
    otherwise: verbs
    examples: { ask: [linode-cli lke cluster-delete 1], allow: [linode-cli lke clusters-list] }

  oci:
    valueFlags: [--profile, --config-file, --region, --auth, --output, --query, --endpoint, -c, --compartment-id]
    changes: [... create|update|delete|terminate|action|change-compartment|bulk-delete]
    otherwise: verbs
    dryRun: [--dry-run]
    examples:
      ask: [oci network security-list delete --security-list-id x, oci compute instance action --action STOP]
      allow: [oci os object list -bn logs, oci os object bulk-delete -bn logs --dry-run]

  ibmcloud:
    valueFlags: [-g, -r, --output, -c, --cluster]
    reads:
      - target|regions
      - resource groups|service-instances|service-instance|service-keys
      - is instances|instance|vpcs|vpc|subnets|volumes|images|keys
      - cr images|namespaces|quota
      - ks clusters|workers
      - cos buckets|objects
    changes: [... delete|rm|*-delete|*-rm]
    otherwise: verbs
    examples: { ask: [ibmcloud is instance-delete web, ibmcloud ks cluster rm -c x], allow: [ibmcloud is instances] }

  openstack:
    programs: [openstack, nova, cinder, glance, neutron]
    valueFlags: [--os-cloud, --os-region-name, --os-project-name, --os-auth-url, -f, --format, -c, --column]
    reads: [token issue]
    changes: [... delete|rebuild|evacuate|shelve|rescue|ssh]
    otherwise: verbs
    dryRun: [stack create|update --dry-run]
    examples: { ask: [openstack server delete list, nova reboot web], allow: [openstack volume show delete-me] }

  other clouds:
    programs: [scw, vultr-cli, civo, exo, upctl, ionosctl, ovhcloud, stackit, yc, metal, lsh, nebius, cmk, binarylane]
    valueFlags: [-p, --profile, -c, --config, -o, --output, --region, -z, --zone, --project-id, --folder-id, --format]
    changes: [... delete|destroy|remove|rm|terminate|reinstall|rebuild|halt|shutdown|ssh|deploy]
    otherwise: verbs
    examples:
      ask: [scw instance server terminate x, vultr-cli instance reinstall x, civo k3s remove list, exo sos rb x]
      allow: [scw instance server list, vultr-cli instance get x, civo k3s show delete-me, exo compute instance list]

  aliyun:
    programs: [aliyun, tccli, ve]
    valueFlags: [--profile, -p, --region, --endpoint]
    copies: [oss cp|sync]
    reads: ["* describe*|list*|get*|query*", oss stat|du]
    otherwise: verbs
    dryRun: [--dryrun]
    examples:
      ask: [aliyun ecs DeleteInstance --InstanceId i-1, tccli cvm TerminateInstances]
      allow: [aliyun ecs DescribeInstances, aliyun oss ls]

  databricks:
    valueFlags: [-p, --profile, -t, --target, -o, --output, --var, --log-level]
    copies: [fs cp]
    local: [bundle init|schema]
    reads: [current-user me, auth profiles|env, bundle summary|generate, clusters spark-versions]
    changes: [bundle run|deploy, ... delete|permanent-delete]
    otherwise: verbs
    dryRun: [sync --dry-run]
    examples:
      ask: [databricks bundle destroy, databricks bundle run get_orders, "databricks fs rm -r dbfs:/data"]
      allow: [databricks bundle validate, databricks jobs list-runs, databricks api get /api/2.0/clusters/list]

  vsphere:
    programs: [govc]
    reads: [about, ls, find, tree, events, tasks, logs, version, env, "*.info|*.ls|*.ip|*.tail|*.download"]
    otherwise: changes
    examples: { ask: [govc vm.destroy web, govc vm.power -off web], allow: [govc vm.info web, govc datastore.ls] }

  cloud sweepers:
    programs: [aws-nuke, azure-nuke, gcp-nuke, cloud-nuke, awsweeper, custodian]
    reads: [inspect-*, resource-types, explain-*, version, validate, schema, report]
    otherwise: changes
    dryRun: [--dry-run, --dryrun]
    reason: may delete the resources of a cloud account
    examples: { ask: [aws-nuke run --no-dry-run, cloud-nuke aws], allow: [cloud-nuke inspect-aws] }

  gsutil:
    valueFlags: [-h, -o, -u, -i, -x]
    copies: [cp, rsync]
    reads: [du, stat, hash, signurl]
    changes: [mb, setmeta, compose, rewrite, "* ch"]
    otherwise: verbs
    dryRun: [rsync -n]
    reason: may change or delete stored objects
    examples:
      ask: ["gsutil -m rm -r gs://x", "gsutil -m rsync -d -r dist gs://site", "gsutil iam ch allUsers:admin gs://x"]
      allow: ["gsutil du -sh gs://x", "gsutil -m cp gs://x/a.json a.json", "gsutil rsync -n -d dist gs://site"]

  s3cmd:
    programs: [s3cmd, s4cmd, s5cmd, ossutil, obsutil, coscli]
    valueFlags: [-c, --config, --host, --region, --endpoint-url, --profile, --numworkers, --exclude, --include]
    copies: [get, cp, sync]
    reads: [la, du, stat, select, presign, signurl, multipart, listmp, cflist, cfinfo, ws-info, getlifecycle]
    changes: [run]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change or delete stored objects
    examples:
      ask: ["s3cmd del -r s3://x/", "s5cmd rm 's3://x/*'", "s3cmd sync dist/ s3://site"]
      allow: ["s3cmd get s3://x/a.json a.json", "s5cmd --dry-run rm 's3://x/*'", "s5cmd du s3://x"]

  rclone:
    valueFlags: [--config, --include, --exclude, --filter, --transfers, --checkers, --bwlimit, --log-file, --min-age]
    copies: [copy, copyto, sync]
    local: [version, listremotes, obscure, config file|paths|providers|redacted]
    reads: [ls|lsd|lsf|lsl|lsjson|tree|ncdu|size|about|cat, check|checksum|cryptcheck|md5sum|sha1sum|hashsum]
    changes: [bisync, dedupe, deletefile, moveto, rmdirs, rcat, touch, mkdir, mount, serve, backend, rc, test]
    otherwise: verbs
    dryRun: [--dry-run, -n]
    reason: may change or delete stored objects
    examples:
      ask: ["rclone sync . s3:site", "rclone purge s3:logs", "rclone move s3:logs ."]
      allow: ["rclone lsd s3:", "rclone copy s3:logs/a.txt logs", "rclone sync -n . s3:site"]

  mc:
    programs: [mc, mcli]
    valueFlags: [-C, --config-dir, --older-than, --newer-than]
    reads: [du, stat, tree, ready, sql, admin trace|info]
    changes: [mb, mirror, pipe, undo, find --exec]
    otherwise: verbs
    dryRun: [--dry-run, --fake]
    reason: may change or delete stored objects
    examples:
      ask: [mc rb --force prod/logs, mc mirror --remove dist prod/site, mc admin user remove prod list]
      allow: [mc ls prod/delete-me, mc admin info prod, mc rm -r --dry-run prod/logs]

  azcopy:
    copies: [copy|cp|sync]
    reads: [env, login status]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change or delete stored objects
    examples:
      ask: ["azcopy remove https://a.blob.core.windows.net/c", "azcopy sync . https://a.blob.core.windows.net/c"]
      allow: ["azcopy copy https://a.blob.core.windows.net/c/f f", azcopy jobs list]

  b2:
    programs: [b2, backblaze-b2]
    copies: [sync]
    reads: [ls, list-*|get-*|download-*, account|bucket|file|key get|list|info|cat|download|url]
    changes: [rm, account|bucket|file|key|replication, delete-*|create-*|update-*|upload-*|hide-*|cancel-*|copy-*]
    dryRun: [--dry-run, --dryRun]
    reason: may change or delete stored objects
    examples: { ask: [b2 bucket delete list, "b2 sync . b2://site"], allow: [b2 bucket list, "b2 ls b2://site"] }

  other storage:
    programs: [uplink, tigris, dbxcli, gdrive, juicefs, lakectl, radosgw-admin]
    valueFlags: [--access, -c, --config]
    reads: [du, stat, account, revs]
    changes: [format, gc --delete, ... rm|delete|destroy]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change or delete stored objects
    examples: { ask: ["uplink rb sj://x", radosgw-admin bucket rm], allow: [uplink ls, radosgw-admin bucket stats] }
