# GYRFALCON_SRC is the folder of the dump. docs/server.md has the commands.
name: gyrfalcon

x-common: &common
  image: gyrfalcon:local
  pull_policy: build
  build:
    context: ..
    dockerfile: mcp/Dockerfile
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - type: volume
      source: indexes
      target: /indexes
    - type: bind
      source: ${GYRFALCON_SRC:?set it to the folder of the dump}
      target: /src
      read_only: true

services:
  server:
    <<: *common
    command: [serve, --http, --bind, 0.0.0.0, --port, "8788", --index-dir, /indexes, --auto-update, --allow-host, server]
    environment:
      GYRFALCON_TOKEN: ${GYRFALCON_TOKEN:-}
    ports: ["127.0.0.1:8788:8788"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, sh, /usr/local/lib/gyrfalcon/healthcheck.sh]
      interval: 30s
      timeout: 10s

  build:
    <<: *common
    profiles: [build]
    command: [build, /src, --out, "/indexes/${GYRFALCON_PROJECT:-config}.db"]
    network_mode: none
    healthcheck:
      disable: true

volumes:
  indexes:
