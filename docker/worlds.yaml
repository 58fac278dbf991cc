# Two worlds on one database. Before the first start:
#   openssl rand -hex 32 > secret    # user 10001 must be able to read it
#   echo "PGPASSWORD=$(openssl rand -hex 16)" > .env
# Then: docker compose -f worlds.yaml up -d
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
  PGPASSWORD: ${PGPASSWORD:?put a password for the database in .env}

services:
  north:
    <<: *node
    hostname: north
    ports: ["7777:7777/udp"]
    environment: {<<: *settings, COFFER_WORLD: north}

  south:
    <<: *node
    hostname: south
    ports: ["7779:7777/udp"]
    environment: {<<: *settings, COFFER_WORLD: south}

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
