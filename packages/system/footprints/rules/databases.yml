title: Database clients and platforms
rules:
  # Programs with one purpose

  database readers:
    programs:
      [
        pg_dump, pg_dumpall, pg_isready, pg_controldata, pg_waldump, pg_verifybackup,
        mysqldump, mariadb-dump, mysqlpump, mydumper, mysqlshow, mariadb-show, mysqlbinlog, mariadb-binlog,
        mongodump, mongoexport, mongostat, mongotop, pt-query-digest,
      ]
    valueFlags: [-h]
    otherwise: reads
    examples: { allow: [pg_dump --clean app, mysqldump --add-drop-table app, mongodump --db app] }

  database writers:
    programs:
      [
        dropdb, createdb, dropuser, createuser, reindexdb, clusterdb, vacuumdb, pgbench, pgloader, pg_upgrade,
        pg_repack, pg_dropcluster, pg_createcluster, pg_upgradecluster, pg_renamecluster,
        mysqlimport, mariadb-import, myloader, mysql_upgrade, mariadb-upgrade, mysqlslap,
        mysql_secure_installation, mariadb-secure-installation,
        mongoimport, sstableloader, impdp, sqlldr, redis-benchmark, memflush,
      ]
    looks: [-V]
    otherwise: changes
    reason: may change a database
    examples: { ask: [dropdb -h localhost app, mongoimport --drop users.json], allow: [dropdb --help] }

  database repairs:
    programs: [pg_resetwal, pg_rewind, pg_archivecleanup, vacuumlo]
    otherwise: changes
    dryRun: [--dry-run, -n]
    reason: may change a database
    examples: { ask: [pg_resetwal -f data], allow: [pg_resetwal --dry-run data] }

  # PostgreSQL

  psql:
    programs: [psql, pgcli, ysqlsh, vsql]
    valueFlags: [-h, --host, -d, --dbname, -U, --username, -p, --port, -v]
    statements: { language: sql, flags: [-c, --command], files: [-f, --file] }
    port: 5432
    looks: [-V]
    reads: [-l|--list]
    otherwise: changes
    reason: may change a database
    examples:
      ask: ["psql -c 'select 1; drop table users'", psql -f schema.sql, psql app < dump.sql, psql -tAc "drop table t"]
      allow:
        - psql -h localhost -c "select * from t where state = 'delete'"
        - psql -l
        - psql -tAc "select 1"
        - echo 'select 1' | psql

  pg_restore:
    valueFlags: [-d, --dbname, -f, --file, -h, -U]
    reads: [-l|--list|-f|--file]
    changes: [-d|--dbname]
    otherwise: changes
    reason: may change a database
    examples:
      ask: [pg_restore --clean -d app app.dump, pg_restore -cd app app.dump]
      allow: [pg_restore --list app.dump, pg_restore -f app.sql app.dump]

  pg_ctl:
    programs: [pg_ctl, pg_ctlcluster, mysql.server]
    valueFlags: [-D, --pgdata, -l, --log, -m, --mode, -o]
    looks: [... status]
    otherwise: changes
    risk: process
    reason: controls a database server
    examples: { ask: [pg_ctl -D data stop -m immediate], allow: [pg_ctl -D data status, pg_ctlcluster 16 main status] }

  patronictl:
    programs: [patronictl, repmgr, pg_autoctl]
    valueFlags: [-c, --config-file, -f, -d]
    reads: [topology|dsn]
    changes: [query]
    otherwise: verbs
    dryRun: [--dry-run]
    reason: may change a database cluster
    examples: { ask: [patronictl failover, repmgr standby promote], allow: [patronictl list, repmgr cluster show] }

  # MySQL and MariaDB

  mysql:
    programs: [mysql, mariadb, mycli]
    valueFlags: [-h, --host, -u, --user, -P, --port, -D, --database, -S, --socket]
    statements: { language: sql, flags: [-e, --execute] }
    port: 3306
    looks: [-V]
    otherwise: changes
    reason: may change a database
    examples:
      ask: [mysql -u root -e "drop database app", mysql app < dump.sql]
      allow: [mysql -uroot -p -e "show databases", mariadb -Nse "select 1"]

  mysqladmin:
    programs: [mysqladmin, mariadb-admin]
    tasks: true
    valueFlags: [-h, --host, -u, --user, -P, --port, -S, --socket, -i, --sleep, -c, --count]
    reads: [ping|status|extended-status|processlist|proc|stat|variables|version]
    otherwise: changes
    alone: looks
    reason: may change a database
    examples: { ask: [mysqladmin -f drop app, mysqladmin status shutdown], allow: [mysqladmin -h db -u root -p ping] }

  mysqlcheck:
    programs: [mysqlcheck, mariadb-check]
    valueFlags: [-h, -u]
    changes: [-r|--repair|--auto-repair|-o|--optimize]
    otherwise: reads
    reason: may change a database
    examples: { ask: [mysqlcheck --repair app], allow: [mysqlcheck -uroot --all-databases] }

  pt-archiver:
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change a database
    examples: { ask: [pt-archiver --source t=logs --purge], allow: [pt-archiver --source t=logs --purge --dry-run] }

  # Other SQL clients

  clients with -c:
    programs: [usql, crash]
    statements: { language: sql, flags: [-c, --command], files: [-f, --file] }
    otherwise: changes
    reason: may change a database
    examples: { ask: ["usql pg://db/app -c 'drop table t'"], allow: ["usql pg://db/app -c 'select 1'"] }

  clients with -e:
    programs: [cqlsh, ycqlsh, mysqlsh, litecli, cockroach sql, trino, presto, beeline, hive, spark-sql, ksql]
    statements: { language: sql, flags: [-e, --execute], files: [-f, --file] }
    otherwise: changes
    reason: may change a database
    examples:
      ask: [cqlsh -e "drop keyspace app", cockroach sql --insecure -e "truncate t"]
      allow: [cqlsh -e "describe keyspaces", trino --execute "show catalogs"]

  clients with -q:
    programs: [clickhouse-client, clickhouse client, snowsql, snow sql, impala-shell, sqlcmd, mssql-cli, dolt sql]
    statements: { language: sql, flags: [-q, -Q, --query], files: [--queries-file, --filename, -f, -i] }
    otherwise: changes
    reason: may change a database
    examples:
      ask: [clickhouse client -q "drop table t", sqlcmd -S db -Q "drop database app", snow sql -f reset.sql]
      allow: [clickhouse-client --query "select 1", sqlcmd -S db -Q "select 1", snowsql -q "show tables"]

  clients that read their input:
    programs: [sqlplus, isql, isql-fb, surreal sql]
    statements: { language: sql }
    otherwise: changes
    reason: may change a database
    examples: { ask: [sqlplus app@db @reset.sql], allow: [echo "select 1 from dual" | sqlplus -s app@db] }

  clients with a statement as operand:
    programs: [cypher-shell, db2, hdbsql, influxdb3 query]
    valueFlags: [-a, --address, -u, --username, -p, --password, -d, --database, --format, -n, --token, --host]
    statements: { language: sql, files: [-f, --file], fromOperand: 1 }
    otherwise: changes
    reason: may change a database
    examples:
      ask: [cypher-shell "match (n) detach delete n", db2 drop database app]
      allow: [cypher-shell -u neo4j "match (n) return count(n)"]

  bcp:
    reads: ["* out|queryout|format"]
    otherwise: changes
    reason: may change a database
    examples: { ask: [bcp app.dbo.users in users.dat], allow: [bcp app.dbo.users out users.dat] }

  cockroach:
    valueFlags: [--host, --url, --certs-dir]
    local: [demo|gen|start|start-single-node]
    otherwise: verbs
    reason: may change a database cluster
    examples: { ask: [cockroach node decommission 4, cockroach init], allow: [cockroach node status] }

  bq:
    valueFlags: [--project_id, --dataset_id, --location, --format]
    reads: [head]
    changes: [load|mk|extract|insert|partition|shell|undelete]
    otherwise: verbs
    reason: may change a data warehouse
    examples: { ask: [bq rm -r -f sales, bq load logs events.csv], allow: [bq ls, bq head sales.orders] }

  bq query:
    valueFlags: [--project_id, --dataset_id, --location, --format, -n, --max_rows, --parameter]
    # The name of a table is no reading statement, so a query with a destination asks.
    statements: { language: sql, flags: [--destination_table], fromOperand: 1 }
    otherwise: changes
    dryRun: [--dry_run]
    reason: may change a data warehouse
    examples:
      ask: [bq query "drop table sales.orders", bq query --replace --destination_table sales.orders "select 1"]
      allow: [bq query --use_legacy_sql=false "select 1", bq query --dry_run "delete from sales.orders where true"]

  snow:
    valueFlags: [-c, --connection, --database, --schema, --role, --warehouse]
    local: [init, app bundle, snowpark build]
    otherwise: verbs
    reason: may change a data warehouse
    examples: { ask: [snow object drop table orders, snow app teardown], allow: [snow object list table] }

  # Documents, keys and graphs

  mongosh:
    programs: [mongosh, mongo]
    statements: { language: mongo, flags: [--eval], files: [-f, --file] }
    port: 27017
    otherwise: changes
    reason: may change a database
    examples:
      ask: [mongosh app --eval "db.dropDatabase()", "mongosh --eval 'db.users.deleteMany({})'", mongosh app seed.js]
      allow: [mongosh app --eval "db.users.countDocuments()"]

  mongorestore:
    otherwise: changes
    dryRun: [--dryRun]
    reason: may change a database
    examples: { ask: [mongorestore --drop dump], allow: [mongorestore --drop --dryRun dump] }

  mongofiles:
    valueFlags: [-d, --db, -h, --host, --uri]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [mongofiles -d app delete a.pdf], allow: [mongofiles -d app list] }

  redis-cli:
    programs: [redis-cli, valkey-cli, keydb-cli, iredis]
    valueFlags: [-h, -p, -a, -n, -u, -s, -r, -i, --user, --pass, --pattern, --count, --cacert, --cert, --key, --url]
    statements: { language: redis, fromOperand: 1 }
    port: 6379
    reads: [--scan|--bigkeys|--memkeys|--hotkeys|--stat|--latency|--latency-history]
    otherwise: changes
    reason: may change a database
    examples:
      ask: [redis-cli flushall, redis-cli -n 2 DEL session, redis-cli config set maxmemory 1]
      allow: [redis-cli -p 6380 GET flushall, redis-cli config get maxmemory, redis-cli --scan]

  etcdctl:
    programs: [etcdctl, etcdutl]
    valueFlags: [--endpoints, --cacert, --cert, --key, --user, -w, --write-out]
    reads: [endpoint, snapshot save, lease timetolive]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [etcdctl del --prefix /, etcdctl compaction 5], allow: [etcdctl endpoint health, etcdctl get a] }

  zkCli:
    programs: [zkCli, zkCli.sh, zookeeper-shell]
    valueFlags: [-server]
    reads: [stat, "* ls|get|stat"]
    changes: [delete|deleteall|rmr|set|create]
    otherwise: verbs
    alone: changes
    reason: may change a database
    examples: { ask: [zkCli.sh -server zk deleteall /app], allow: [zkCli.sh -server zk ls /] }

  nodetool:
    valueFlags: [-h, --host, -p, --port, -u, --username, -pw, --password]
    reads: [status*|info|ring|version|gossipinfo|compactionhistory, "*stats|*histograms", get*|describe*|list*]
    otherwise: changes
    alone: looks
    reason: may change a database cluster
    examples: { ask: [nodetool removenode 1, nodetool clearsnapshot --all], allow: [nodetool -h db tablestats] }

  neo4j-admin:
    programs: [neo4j-admin, neo4j]
    reads: [database backup, server memory-recommendation|report]
    changes: [load, database load]
    otherwise: verbs
    dryRun: [database load --info]
    reason: may change a database
    examples: { ask: [neo4j-admin database load neo4j], allow: [neo4j-admin database dump neo4j, neo4j status] }

  surreal:
    local: [start|validate]
    reads: [export|is-ready|isready]
    otherwise: verbs
    reason: may change a database
    examples: { ask: [surreal import dump.surql], allow: [surreal export dump.surql] }

  couchbase-cli:
    valueFlags: [-c, --cluster, -u, --username, -p, --password]
    otherwise: verbs
    reason: may change a database cluster
    examples: { ask: [couchbase-cli bucket-flush --bucket app], allow: [couchbase-cli bucket-list -c db] }

  other clients:
    programs: [arangorestore, arangoimport, arangosh, fdbcli, asadm, aql]
    otherwise: changes
    reason: may change a database
    examples: { ask: [arangorestore --input-directory dump], allow: [arangorestore --help] }

  # Time series and search

  influx:
    programs: [influx, influxctl, influxdb3]
    valueFlags: [--host, -o, --org, -t, --token, -b, --bucket, -host, -database]
    statements: { language: sql, flags: [-execute] }
    reads: [query|backup|export]
    otherwise: verbs
    alone: changes
    reason: may change a database
    examples:
      ask: [influx bucket delete -n app, influx -execute "drop database app"]
      allow: [influx bucket list, influx -execute "show databases"]

  elasticdump:
    programs: [elasticdump, multielasticdump]
    reads: [--output=*.json|*.json.gz|*.ndjson|$]
    changes: [--delete]
    otherwise: changes
    reason: may change a search index
    examples:
      ask: ["elasticdump --input=app.json --output=http://es:9200/app"]
      allow: ["elasticdump --input=http://es:9200/app --output=app.json"]

  curator:
    programs: [curator, curator_cli]
    valueFlags: [--config, --host, --hosts]
    reads: [show_indices|show_snapshots|show-indices|show-snapshots]
    otherwise: changes
    dryRun: [--dry-run]
    reason: may change a search index
    examples: { ask: [curator actions.yml], allow: [curator --dry-run actions.yml, curator_cli show_indices] }

  algolia:
    valueFlags: [-p, --profile]
    otherwise: verbs
    reason: may change a search index
    examples: { ask: [algolia indices clear products], allow: [algolia indices list] }

  # Platforms

  supabase:
    valueFlags: [--workdir, --project-ref, --db-url, --profile, -o, --output]
    local:
      - init|start|stop|status|services|test|link|unlink
      - migration|migrations|functions new
      - functions serve
      - db start
    reads: [gen|inspect, db diff|dump|lint|pull]
    changes: [stop --no-backup, migration|migrations repair|squash]
    otherwise: verbs
    dryRun: [db push --dry-run]
    reason: may change a database or its project
    examples:
      ask: [supabase db reset --linked, npx supabase db push, supabase stop --no-backup, supabase functions deploy]
      allow: [supabase db push --dry-run, supabase migration new drop_users, supabase gen types typescript]

  neonctl:
    programs: [neonctl, neon]
    valueFlags: [--project-id, --api-key, -o, --output]
    local: [set-context]
    reads: [me|connection-string|cs]
    changes: [connection-string|cs --psql]
    otherwise: verbs
    reason: may change a hosted database
    examples: { ask: [neonctl branches reset dev --parent], allow: [neonctl branches list, neon connection-string] }

  pscale:
    valueFlags: [--org, -f, --format]
    reads: [connect, branch schema, deploy-request|dr list|show|diff]
    changes: [shell, connect --execute]
    otherwise: verbs
    reason: may change a hosted database
    examples:
      ask: [pscale branch delete app dev, pscale deploy-request deploy app 1, pscale shell app main]
      allow: [pscale deploy-request diff app 1, pscale database list]

  turso:
    local: [dev]
    reads: [db locations]
    otherwise: verbs
    reason: may change a hosted database
    examples: { ask: [turso db destroy app -y, turso db tokens invalidate app], allow: [turso db show app] }

  turso db shell:
    statements: { language: sql, fromOperand: 2 }
    otherwise: changes
    reason: may change a hosted database
    examples: { ask: [turso db shell app "drop table t"], allow: [turso db shell app "select 1"] }

  convex:
    local: [codegen|typecheck]
    reads: [dev|data|dashboard|function-spec|export]
    changes: [run|import|deploy]
    otherwise: verbs
    dryRun: [deploy --dry-run]
    reason: may change a hosted database
    examples:
      ask: [npx convex import --replace --table users users.jsonl, "convex run users:list", convex env remove KEY]
      allow: [npx convex data users, convex env list, convex deploy --dry-run]

  database platforms:
    programs: [xata, fauna, upstash, ticloud, ccloud, astra, nile, tiger, instant-cli, aura-cli, ybm, nhost]
    local: [init|codegen]
    changes: [query|eval|shell|sql|psql, db cqlsh|query]
    otherwise: verbs
    reason: may change a hosted database
    examples:
      ask: [xata branch delete dev, fauna query "Product.all()", upstash redis delete, astra db delete app]
      allow: [xata branch list, fauna database list, upstash redis list]

  tinybird:
    programs: [tb]
    local: [init|build|fmt|test]
    reads: [sql]
    otherwise: verbs
    dryRun: [--dry-run, deploy --check]
    reason: may change a hosted database
    examples: { ask: [tb datasource truncate events], allow: [tb datasource ls] }

  aiven:
    programs: [avn]
    valueFlags: [--project]
    otherwise: verbs
    reason: may change a hosted database
    examples: { ask: [avn service terminate db], allow: [avn service list] }
