# Two worlds on one database. Before the first start:
#   openssl rand -hex 32 > secret    # user 10001 must be able to read it
#   echo "PGPASSWORD=$(openssl rand -hex 16)" > .env
# Then: docker compose -f worlds.yaml up -d
# For a link that signs in to a world's console: docker compose -f worlds.yaml exec north cofferd link
name: coffer-worlds

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  image: coffer
  pull_policy: build
  restart: unless-stopped
  secrets: [secret]
  depends_on: [database]

x-settings: &settings
  COFFER_DATABASE: postgresql://coffer@database/coffer
  COFFER_SECRET_FILE: /run/secrets/secret
  COFFER_WEB_BEHIND_PROXY: "1" # Docker's port mapping. There is no TLS, so keep those ports on loopback.
  PGPASSWORD: ${PGPASSWORD:?put a password for the database in .env}

services:
  north:
    <<: *node
    hostname: north
    ports: ["7777:7777/udp", "127.0.0.1:7779:7779"]
    environment: {<<: *settings, COFFER_WORLD: north, COFFER_WEB: "0.0.0.0:7779"}

  south:
    <<: *node
    hostname: south
    ports: ["7779:7777/udp", "127.0.0.1:7781:7781"]
    environment: {<<: *settings, COFFER_WORLD: south, COFFER_WEB: "0.0.0.0:7781"}

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: coffer
      POSTGRES_INITDB_ARGS: --data-checksums
      POSTGRES_PASSWORD: ${PGPASSWORD:?put a password for the database in .env}
    volumes: [database:/var/lib/postgresql/data]

secrets:
  secret:
    file: secret

volumes:
  database:
