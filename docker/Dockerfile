# Build from the repository's root: docker build -f docker/Dockerfile -t coffer .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
ARG COFFER_WERROR=OFF
WORKDIR /src
COPY . .
RUN ./dev package

# The package's dependencies name the runtime libraries, whatever the base calls them.
FROM ${BASE}
COPY --from=build /src/build/package/coffer_*.deb /tmp/
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends passwd \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin coffer \
    && apt-get install -y -qq --no-install-recommends /tmp/coffer_*.deb \
    && install -d -o coffer -g coffer -m 0700 /data \
    && rm -rf /tmp/coffer_*.deb /var/lib/apt/lists/* /var/cache/apt/*
COPY docker/healthcheck /usr/local/bin/coffer-healthcheck

ENV COFFER_DATA=/data COFFER_HTTP=127.0.0.1:7778
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/udp
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s CMD ["coffer-healthcheck"]
CMD ["cofferd", "serve"]
