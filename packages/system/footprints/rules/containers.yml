title: Containers, clusters and virtual machines
rules:
  docker:
    programs: [docker, podman, nerdctl, finch]
    valueFlags: [-H, --host, -c, --context, --config, -e, --env, -u, --user, -w, --workdir, --format, --filter]
    runsElsewhere: [exec * COMMAND, container exec * COMMAND]
    copies: [cp, container cp]
    changes:
      [
        rm|remove|rmi|prune|kill|stop|restart|push|login|update|rename|pause,
        build|buildx ... --push,
        "container|image|volume|network|system|builder rm|remove|prune|kill|stop|restart|push|reset|leave|deploy|update|rollback|scale|disconnect|demote",
      ]
    otherwise: reads
    alone: local
    reason: may remove or change containers, images or their data
    examples:
      ask:
        - docker volume rm data
        - docker system prune -af
        - docker exec db psql -c "drop table users"
        - docker exec web rm -rf /data
      allow: [docker ps -a, docker logs -f rm, docker build -t app ., docker exec db psql -c "select 1"]
