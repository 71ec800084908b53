title: Queues, streams and workflow engines
rules:
  # RabbitMQ

  rabbitmqctl:
    programs: [rabbitmqctl, rabbitmq-plugins, rabbitmq-queues, rabbitmq-streams, rabbitmq-upgrade, lavinmqctl]
    valueFlags: [-n, --node, -p, --vhost, -t, --timeout, --formatter]
    reads: [list|list_*|check_*|*_status, status|report|environment|ping|version|wait|await_startup|export_definitions]
    otherwise: changes
    alone: looks
    reason: may change a message broker
    examples:
      ask: [rabbitmqctl purge_queue jobs, rabbitmqctl -n rabbit@a force_reset]
      allow: [rabbitmqctl list_queues name messages, rabbitmqctl cluster_status]

  rabbitmqadmin:
    valueFlags: [-H, --host, -P, --port, -u, --username, -p, --password, -V, --vhost, -f, --format, -N, --node]
    reads: [export]
    changes: [declare, get ... ackmode=*_false|requeue=false, get messages]
    otherwise: verbs
    reason: may change a message broker
    examples:
      ask: [rabbitmqadmin purge queue name=jobs, rabbitmqadmin get queue=jobs ackmode=ack_requeue_false]
      allow: [rabbitmqadmin list queues, rabbitmqadmin get queue=jobs]

  # Kafka

  kafka:
    programs:
      [
        kafka-topics, kafka-configs, kafka-acls, kafka-reassign-partitions, kafka-delete-records,
        kafka-leader-election, kafka-delegation-tokens, kafka-streams-application-reset,
        kafka-console-producer, kafka-avro-console-producer, kafka-producer-perf-test, kafka-server-stop,
      ]
    reads: [--list|--describe|--generate]
    changes: [--create|--delete|--alter|--add|--remove|--execute]
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change a Kafka cluster
    examples:
      ask: [bin/kafka-topics.sh --delete --topic orders, kafka-console-producer --topic orders]
      allow: ["kafka-topics.sh --bootstrap-server kafka:9092 --list", kafka-configs --describe --all]

  kafka-consumer-groups:
    programs: [kafka-consumer-groups, kafka-share-groups, kafka-streams-groups]
    changes: [--delete|--delete-offsets|--execute]
    otherwise: reads
    reason: may change a Kafka cluster
    examples:
      ask: [kafka-consumer-groups --group app --reset-offsets --to-earliest --execute]
      allow: [kafka-consumer-groups --group app --reset-offsets --to-earliest --dry-run]

  kafka consumers:
    programs: [kafka-console-consumer, kafka-avro-console-consumer]
    changes: [--group]
    otherwise: reads
    reason: moves the offsets of a consumer group
    examples:
      ask: [kafka-console-consumer --topic orders --group billing]
      allow: [kafka-console-consumer --topic orders --from-beginning]

  kafka-storage:
    programs: [kafka-storage, kafka-features, kafka-cluster, kafka-metadata-quorum, kafka-transactions]
    valueFlags: [--bootstrap-server, --bootstrap-controller, --command-config]
    local: [random-uuid]
    reads: [cluster-id]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a Kafka cluster
    examples: { ask: [kafka-storage.sh format -t id -c server.properties], allow: [kafka-storage.sh random-uuid] }

  kcat:
    programs: [kcat, kafkacat]
    valueFlags: [-b, -t, -p, -o, -X, -F, -f, -K, -c]
    reads: [-C|-L|-Q]
    changes: [-P|-G]
    otherwise: changes
    reason: may write to a Kafka topic
    examples:
      ask: [kcat -b kafka -t orders -P, echo x | kcat -b kafka -t orders]
      allow: [kcat -b kafka -L, kcat -C -b kafka -t orders -e]

  rpk:
    valueFlags: [-X, --brokers, --profile, --config]
    local: [generate]
    reads: [topic consume, cluster health|metadata]
    changes: [topic produce|trim|trim-prefix|alter-config, topic consume -g|--group, group seek]
    otherwise: verbs
    dryRun: [--dry, --dry-run]
    reason: may change a Kafka cluster
    examples: { ask: [rpk topic produce logs, rpk group seek app --to start], allow: [rpk topic consume orders] }

  kafkactl:
    programs: [kafkactl, kaf, topicctl]
    valueFlags: [-b, --brokers, -C, --config-file, --context, -c, --cluster]
    reads: [consume|topics|groups|nodes]
    changes: [produce|alter|clone, consume -g|--group]
    otherwise: verbs
    reason: may change a Kafka cluster
    examples: { ask: [kafkactl delete topic orders, kaf produce events], allow: [kafkactl get topics, kaf topics] }

  confluent:
    valueFlags: [--cluster, --environment, --context, -o, --output]
    local: [environment use, kafka cluster use]
    reads: [kafka topic consume]
    changes: [kafka topic produce, kafka topic consume --group]
    otherwise: verbs
    reason: may change a Kafka cluster
    examples: { ask: [confluent kafka topic delete orders], allow: [confluent kafka topic list] }

  # Other brokers

  nats:
    valueFlags: [-s, --server, --context, --creds, --user, --password]
    local: [context|ctx ls|select]
    reads: [sub|subscribe|rtt, "* report|state|subjects"]
    changes: [pub|req|request|reply|bench, "* next|rmm|seal|compact|revert"]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a message broker
    examples:
      ask: [nats stream purge ORDERS -f, nats pub logs hello, nats consumer next ORDERS app]
      allow: [nats stream info ORDERS, nats sub orders, nats kv get config key]

  pulsar-admin:
    programs: [pulsar-admin, pulsarctl, pulsar-client]
    valueFlags: [--admin-url, --url, --auth-plugin, --auth-params]
    reads: [topics subscriptions, namespaces topics|policies, brokers healthcheck]
    changes: [produce|consume, topics skip|unsubscribe|unload|offload|compact]
    otherwise: verbs
    reason: may change a message broker
    examples: { ask: [pulsar-admin topics clear-backlog orders -s app], allow: [pulsar-admin topics stats orders] }

  activemq:
    programs: [activemq, artemis]
    reads: [bstat|dstat|browser, queue stat]
    otherwise: verbs
    reason: may change a message broker
    examples: { ask: [activemq purge jobs, artemis queue delete --name jobs], allow: [artemis queue stat] }

  message senders:
    programs: [mosquitto_pub, mosquitto_rr, amqp-publish, amqp-get, amqp-consume, amqp-delete-queue, to_nsq]
    otherwise: changes
    reason: sends or removes messages on a broker
    examples: { ask: [mosquitto_pub -h broker -t door -m open], allow: [mosquitto_pub --help] }

  mosquitto_sub:
    valueFlags: [-h, -t]
    changes: [--remove-retained]
    otherwise: reads
    reason: sends or removes messages on a broker
    examples: { ask: [mosquitto_sub -t door --remove-retained], allow: [mosquitto_sub -h broker -t door] }

  mqtt:
    programs: [mqtt, mqttx]
    reads: [sub|subscribe|conn]
    changes: [pub|publish|bench|simulate]
    reason: sends or removes messages on a broker
    examples: { ask: [mqttx pub -t door -m open], allow: [mqttx sub -t door] }

  # Job queues

  celery:
    valueFlags: [-A, --app, -b, --broker, --result-backend, --config, --workdir]
    local: [worker|beat|flower]
    reads: [inspect|status|report|result|events|graph|list]
    changes: [worker --purge|--discard]
    otherwise: changes
    alone: looks
    reason: may change a job queue
    examples:
      ask: [celery -A shop purge -f, celery -A shop worker --purge, celery call reports.list]
      allow: [celery -A shop inspect active, celery -A shop worker -l info]

  rq:
    valueFlags: [-u, --url, -c, --config]
    local: [worker|worker-pool]
    changes: [enqueue|requeue]
    otherwise: verbs
    reason: may change a job queue
    examples: { ask: [rq empty --all, rq requeue --all -q jobs], allow: [rq info, rq worker high] }

  asynq:
    valueFlags: [-u, --uri, -q, --queue]
    reads: [dash]
    otherwise: verbs
    reason: may change a job queue
    examples: { ask: [asynq task deleteall -q jobs --state retry], allow: [asynq queue ls] }

  # Workflow engines

  temporal:
    programs: [temporal, tctl, tcld, cadence]
    valueFlags: [--address, -n, --namespace, --ns, --env, --domain, --do, -o, --output]
    local: [server start-dev]
    reads: [workflow stack|trace|result, operator cluster health|system]
    otherwise: verbs
    reason: may start, change or end workflows
    examples:
      ask: [temporal workflow terminate -w order-1, temporal workflow signal -w order-1 --name stop]
      allow: [temporal workflow list, temporal server start-dev]

  airflow:
    local: [webserver|api-server|scheduler|standalone|triggerer|dag-processor|cheat-sheet|plugins]
    reads: [dags details|state|report|next-execution, tasks state|states-for-dag-run|render|failed-deps]
    changes: [backfill, dags|tasks test|backfill|run]
    otherwise: verbs
    dryRun: [--dry-run, db migrate|upgrade|downgrade --show-sql-only]
    reason: may start, change or end workflows
    examples:
      ask: [airflow db reset -y, airflow dags backfill logs, airflow tasks test etl load]
      allow: [airflow dags list, airflow db clean --dry-run]

  prefect:
    valueFlags: [-p, --profile]
    local: [init|profile|config, server|worker start]
    changes: [deployment run]
    otherwise: verbs
    reason: may start, change or end workflows
    examples: { ask: [prefect server database reset -y, prefect deploy --all], allow: [prefect flow-run ls] }

  dagster:
    programs: [dagster, dagster-cloud]
    local: [dev|project]
    changes: [asset materialize, job backfill]
    otherwise: verbs
    reason: may start, change or end workflows
    examples: { ask: [dagster run wipe, dagster asset wipe --all], allow: [dagster dev, dagster run list] }

  flink:
    reads: [list|info]
    otherwise: changes
    alone: looks
    reason: may start, change or end workflows
    examples: { ask: [flink cancel 1a2b, flink run job.jar], allow: [flink list] }

  zbctl:
    valueFlags: [--address]
    otherwise: verbs
    reason: may start, change or end workflows
    examples: { ask: [zbctl cancel instance 1], allow: [zbctl status] }
