title: Infrastructure as code and configuration management
rules:
  terraform:
    programs:
      [terraform, tofu, tf, tflocal, terragrunt, terragrunt run, terragrunt run-all, terragrunt stack run, terraspace]
    valueFlags:
      [-var, -var-file, -target, -out, -state, -backend-config, --working-dir, --config, --terragrunt-working-dir,
       --terragrunt-config]
    local:
      - fmt|validate|graph|version|modules|metadata|hclfmt|hcl|render|render-json|scaffold
      - workspace select|show
    reads: [init, plan, get, show, output, console, providers, state list|show|pull, workspace list, all plan]
    changes:
      - apply|destroy|import|refresh|taint|untaint|force-unlock|test
      - state rm|mv|push|replace-provider
      - workspace new|delete
      - init -migrate-state|-force-copy
    otherwise: verbs
    reason: may change or destroy infrastructure
    examples:
      ask:
        - terraform -chdir=infra apply -auto-approve
        - terraform state rm aws_s3_bucket.logs
        - tofu workspace delete list
        - terraform force-unlock 1234
        - terragrunt run-all destroy
        - terragrunt run --all -- apply
      allow:
        - terraform fmt -recursive
        - terraform init -upgrade
        - terraform plan -destroy -out destroy
        - terraform state list
        - terragrunt run --all plan

  terraform wrappers:
    programs: [terramate, atmos]
    valueFlags: [-C, --chdir, --tags, -s, --stack]
    runs: [run COMMAND]
    local: [fmt, generate, create, terraform generate|validate]
    reads: [terraform init|plan|output|show]
    changes: [terraform|helmfile apply|deploy|destroy, workflow, script run]
    otherwise: verbs
    reason: may change or destroy infrastructure
    examples:
      ask: [terramate run -- terraform apply, atmos terraform deploy vpc -s prod]
      allow: [terramate run -- terraform plan, atmos terraform plan vpc -s prod]

  infrastructure checks:
    programs: [tflint, tfsec, checkov, terrascan, terraform-docs, cfn-lint, cfn-guard, ansible-lint, ansible-doc]
    otherwise: local
    examples: { allow: [tflint --recursive, ansible-lint deploy, ansible-doc file] }

  pulumi:
    valueFlags: [-s, --stack, -C, --cwd, --config-file, --color, -t, --target]
    runs: [env run * -- COMMAND]
    local: [install, convert, config set|set-all|rm|rm-all, stack select|unselect, package add|gen-sdk]
    reads: [preview|pre, about, config, stack, console]
    changes:
      - up|update|destroy|down|dn|refresh|import|cancel|watch|state
      - stack init|rm|remove|delete|rename|import|change-secrets-provider
      - stack tag set|rm
    otherwise: verbs
    dryRun: [--preview-only]
    reason: may change or destroy infrastructure
    examples:
      ask: [pulumi up -y, pulumi stack rm list, pulumi -C infra destroy, pulumi state delete urn]
      allow: [pulumi preview, pulumi stack output url, pulumi config get key, pulumi destroy --preview-only]

  cdk:
    programs: [cdk, aws-cdk, cdklocal, cdktf, cdktf-cli, cdk8s]
    valueFlags: [-a, --app, -c, --context, --profile, -o, --output, -r, --role-arn]
    local: [init, context, doctor, convert, acknowledge|ack, provider]
    reads: [synth|synthesize, diff, drift, notices, metadata]
    changes: [deploy, watch, bootstrap, gc, refactor]
    otherwise: verbs
    dryRun: [bootstrap --show-template, refactor --dry-run, gc --action=print]
    reason: may change or destroy infrastructure
    examples: { ask: [cdk deploy list, cdk destroy --all, cdk watch], allow: [cdk synth, cdk diff DeleteStack] }

  stack tools:
    programs: [sceptre, rain, stack_master, cfn, bicep, bosh, juju, spacectl, colmena, nixops, morph, alchemy]
    valueFlags: [--profile, --region, -e, --environment, -d, --deployment, -m, --model]
    local: [fmt, format, build, build-params, decompile, generate, init, compile, eval, interpolate]
    reads: [deployments|vms|instances|releases|stemcells|tasks|models|controllers]
    changes: [deploy, ssh, run]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change or destroy infrastructure
    examples: { ask: [sceptre launch prod, rain rm api, juju destroy-model x], allow: [rain ls, bicep build a.bicep] }

  packer:
    valueFlags: [-var, -var-file, -only, -except]
    local: [fmt, fix, hcl2_upgrade, console]
    reads: [init, plugins installed|required]
    changes: [build]
    otherwise: verbs
    reason: may create machines and images in a cloud
    examples: { ask: [packer build .], allow: [packer validate ., packer init .] }

  ansible:
    valueFlags: [-i, --inventory, -m, --module-name, -a, --args, -u, --user, -e, --extra-vars, -l, --limit, -f]
    reads:
      - -m|--module-name=ping|setup|stat|slurp|debug|find|*_facts|*_info
      - -m|--module-name=ansible.builtin.ping|ansible.builtin.setup
      - -a|--args=uptime|hostname|whoami|date
      - --list-hosts
    otherwise: changes
    dryRun: [--check, -C]
    reason: may change the machines in an inventory
    examples:
      ask: [ansible all -m shell -a "rm -rf /srv", ansible web -a reboot]
      allow: [ansible all -m ping, ansible all --list-hosts, ansible web -m apt -a name=git --check]

  ansible-playbook:
    programs: [ansible-playbook, ansible-pull, ansible-console, ansible-navigator run, ansible-runner run]
    valueFlags: [-i, --inventory, -u, --user, -e, --extra-vars, -l, --limit, -t, --tags, --skip-tags]
    local: [--syntax-check, --list-tasks, --list-tags, --list-hosts]
    otherwise: changes
    dryRun: [--check, -C]
    reason: may change the machines in an inventory
    examples:
      ask: [ansible-playbook -i prod site.yml, ansible-playbook site.yml --diff -t check]
      allow: [ansible-playbook site.yml --check --diff, ansible-playbook site.yml --syntax-check]

  ansible tools:
    programs: [ansible-galaxy, ansible-vault, ansible-inventory, ansible-config]
    reads: [install|search|info, role|collection install|search|info|download]
    changes: [collection publish, import|delete|setup, role import|delete|setup]
    otherwise: local
    reason: publishes or changes a package in a registry
    examples: { ask: [ansible-galaxy collection publish x.tar.gz], allow: [ansible-galaxy install -r roles.yml] }

  salt:
    programs: [salt, salt-ssh, salt-call, salt-run]
    valueFlags: [-c, --config-dir, -t, --timeout, --out, -b, --batch]
    reads:
      - ... test.ping|test.version|grains.items|grains.item|grains.get|pillar.items|pillar.get|disk.usage
      - ... status.*|state.show_*|sys.doc|service.status|pkg.version|pkg.list_*
      - state.apply|state.highstate|state.sls ... test=true
      - "* state.apply|state.highstate|state.sls ... test=true"
      - manage.up|manage.down|manage.status|jobs.active|jobs.list_jobs|jobs.lookup_jid
    otherwise: changes
    alone: local
    reason: may change the machines in an inventory
    examples:
      ask: [salt web state.apply, salt web cmd.run "rm -rf /srv"]
      allow: [salt web test.ping, salt web state.apply nginx test=True]

  salt-key:
    changes: [-a|-A|-r|-R|-d|-D|--accept*|--reject*|--delete*]
    otherwise: reads
    examples: { ask: [salt-key -d web], allow: [salt-key -L] }

  knife:
    valueFlags: [-c, --config, -E, --environment, -F, --format, -x, --ssh-user, -a, --attribute, --profile]
    runsElsewhere: [ssh * SCRIPT]
    reads: [search]
    changes: [bootstrap, "* from file", data bag from file]
    otherwise: verbs
    dryRun: [upload --dry-run]
    examples: { ask: [knife node delete list, knife cookbook upload app], allow: [knife node show delete-me] }

  chef:
    programs: [chef-client, chef-solo, chef-apply, chef-run, cinc-client]
    otherwise: changes
    dryRun: [--why-run, -W]
    risk: privilege
    reason: changes a machine's set-up
    examples: { ask: [chef-client -z], allow: [chef-client --why-run] }

  puppet:
    local: [parser, epp, lookup, facts, describe, config print, module list]
    reads: [resource]
    changes: [apply, agent, resource * * *=*]
    otherwise: verbs
    dryRun: [--noop]
    risk: privilege
    reason: changes a machine's set-up
    examples:
      ask: [puppet agent -t, puppet resource user bob ensure=absent]
      allow: [puppet apply --noop site.pp, puppet parser validate site.pp]

  bolt:
    valueFlags: [-t, --targets, -i, --inventoryfile, -u, --user]
    runsElsewhere: [command run SCRIPT]
    changes: [task|plan|script run, apply, file upload]
    dryRun: [--noop]
    reason: may change the machines in an inventory
    examples: { ask: [bolt plan run site -t web], allow: [bolt command run "ls /srv" -t web] }

  pyinfra:
    reads: ["* fact|debug-inventory"]
    otherwise: changes
    alone: local
    dryRun: [--dry]
    reason: may change the machines in an inventory
    examples: { ask: [pyinfra hosts.py deploy.py], allow: [pyinfra hosts.py deploy.py --dry] }

  dnscontrol:
    valueFlags: [--config, --creds, --domains, --providers]
    local: [fmt, check, print-ir, write-types]
    otherwise: verbs
    reason: may change DNS records
    examples: { ask: [dnscontrol push], allow: [dnscontrol preview, dnscontrol get-zones cf - all] }

  octodns-sync:
    changes: [--doit]
    otherwise: reads
    reason: may change DNS records
    examples: { ask: [octodns-sync --config-file c.yml --doit], allow: [octodns-sync --config-file c.yml] }

  dns clients:
    programs: [cli53, flarectl, pdnsutil]
    changes: [rrcreate, rrdelete, rrpurge]
    otherwise: verbs
    dryRun: [import --dry-run]
    reason: may change DNS records
    examples: { ask: [cli53 rrdelete example.com www A, flarectl dns delete], allow: [cli53 export example.com] }
