# A dedicated server. It makes its own secret on the first start, in the volume.
# For a link that signs in to its console: docker compose exec server cofferd link
name: coffer

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: coffer
    pull_policy: build
    restart: unless-stopped
    ports:
      - "7777:7777/udp"
      - "127.0.0.1:7778:7778"
      - "127.0.0.1:7779:7779" # the API and the console, without TLS: keep them on loopback
      # - "443:7780"
    environment:
      COFFER_HTTP: "0.0.0.0:7778"
      COFFER_WEB: "0.0.0.0:7779"
      COFFER_WEB_BEHIND_PROXY: "1" # Docker's port mapping
      # For your own catalog, mount it below and name it here.
      # COFFER_CATALOG: /catalog
      # For players on WebSocket, publish its port above, and mount a certificate that user 10001 can read.
      # COFFER_WEBSOCKET: "0.0.0.0:7780"
      # COFFER_TLS_CERT: /tls/fullchain.pem
      # COFFER_TLS_KEY: /tls/privkey.pem
    volumes:
      - data:/data
      # - ./catalog:/catalog:ro
      # - ./tls:/tls:ro

volumes:
  data:
