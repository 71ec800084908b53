title: Database clients
rules:
  psql:
    programs: [psql, pgcli]
    valueFlags: [-h, --host, -d, --dbname, -U, --username, -p, --port, -v]
    statements: { language: sql, flags: [-c, --command], files: [-f, --file] }
    looks: [-V]
    reads: [-l|--list]
    otherwise: changes
    reason: may change a database
    examples:
      ask: ["psql -c 'select 1; drop table users'", psql -f schema.sql, psql app < dump.sql]
      allow: ['psql -h localhost -c "select * from t where state = ''delete''"', psql -l, "echo 'select 1' | psql"]

  redis-cli:
    programs: [redis-cli, valkey-cli, keydb-cli]
    valueFlags: [-h, -p, -a, -n, -u, -s, --user, --pass, --pattern]
    statements: { language: redis, fromOperand: 1 }
    reads: [--scan|--bigkeys|--memkeys|--stat|--latency]
    otherwise: changes
    reason: may change a database
    examples:
      ask: [redis-cli flushall, redis-cli -n 2 DEL session, redis-cli config set maxmemory 1]
      allow: [redis-cli -p 6380 GET flushall, redis-cli config get maxmemory, redis-cli --scan]
