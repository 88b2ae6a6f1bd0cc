# Many tables: Redis, the API and a worker. See docs/hosting.md.
name: waterskin

x-waterskin: &waterskin
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - backups:/data
  depends_on:
    redis:
      condition: service_healthy

x-settings: &settings
  WATERSKIN_REDIS: redis://redis:6379/0
  WATERSKIN_WEBHOOK_ALLOW: ${WATERSKIN_WEBHOOK_ALLOW:-}
  WATERSKIN_EVENTS_KEPT: ${WATERSKIN_EVENTS_KEPT:-}
  WATERSKIN_CUT_JOURNALS_TO: ${WATERSKIN_CUT_JOURNALS_TO:-}

x-often: &often
  interval: 10s
  timeout: 5s
  start_period: 20s

services:
  redis:
    image: redis:7.4
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    restart: unless-stopped
    volumes:
      - parties:/data
    healthcheck:
      <<: *often
      test: [CMD-SHELL, redis-cli -p 6379 ping | grep -q PONG]

  api:
    <<: *waterskin
    command: [waterskin, serve]
    environment:
      <<: *settings
      WATERSKIN_ADMIN_KEY: ${WATERSKIN_ADMIN_KEY:?Put a long random secret in .env, as WATERSKIN_ADMIN_KEY=...}
      WATERSKIN_PUBLIC_URL: ${WATERSKIN_PUBLIC_URL:-}
      WATERSKIN_RATE_LIMIT: ${WATERSKIN_RATE_LIMIT:-}
    ports:
      # Plain HTTP, so only this machine and a proxy on it can reach it, unless .env says otherwise.
      - ${WATERSKIN_PUBLISH:-127.0.0.1:8640}:8640
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8640/readyz')"]

  worker:
    <<: *waterskin
    command: [waterskin, worker]
    environment: *settings
    healthcheck:
      <<: *often
      # rq lists the workers whose hearts are beating, each with its host's name.
      test: [CMD-SHELL, 'rq info --url "$$WATERSKIN_REDIS" --only-workers | grep -q "($$(hostname) "']

volumes:
  parties:
  backups:
