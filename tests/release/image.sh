#!/usr/bin/env bash
# Builds the image, plays, signs in to the console, kills the container, and finds the items in another one on its volume.
# COFFER_BASE may name a root file system's tar, for a machine that reaches no image registry.
# With an argument, it leaves in that folder the .deb that went into the image.
base_tar=${COFFER_BASE:-} package_folder=${1:+$(realpath -m "$1")}
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
name=coffer-test-$$

if docker info >/dev/null 2>&1; then
    engine() { docker "$@"; }
    build_options=()
else
    engine() { podman --runtime runc "$@"; }
    build_options=(--format docker)
fi
# The host's network needs no bridge, which a nested container cannot make.
confined=(--network=host --ulimit nofile=1024:1024 --ulimit nproc=1024:1024)

tidy() {
    engine rm --force "$name" || true
    engine volume rm "$name" || true
    engine rmi "$name" "$name-build" "$name-base" || true
} >/dev/null 2>&1

free_port() { python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])'; }

start() {
    exits 0 engine run --detach --name "$name" "${confined[@]}" --volume "$name:/data" \
        --env COFFER_LISTEN=127.0.0.1:0 --env "COFFER_HTTP=127.0.0.1:$(free_port)" \
        --env "COFFER_WEB=0.0.0.0:$(free_port)" --env COFFER_WEB_BEHIND_PROXY=1 "$name"
    await engine exec "$name" coffer-healthcheck
    address=$(engine logs "$name" 2>&1 | grep -oP 'listening on \K[0-9.:]+')
}

play() {
    exits 0 engine exec --interactive "$name" coffer connect alice --server "$address" --secret-file /data/secret
}

if [[ $base_tar ]]; then
    exits 0 engine import "$base_tar" "$name-base"
    build_options+=(--build-arg "BASE=$name-base")
fi
build_options+=(--network=host --build-arg COFFER_WERROR=ON --file "$ROOT/docker/Dockerfile")
exits 0 engine build "${build_options[@]}" --target build --tag "$name-build" "$ROOT"
exits 0 engine build "${build_options[@]}" --tag "$name" "$ROOT"
if [[ $package_folder ]]; then
    mkdir -p "$package_folder"
    engine run --rm "${confined[@]}" --workdir /src/build/package "$name-build" sh -c 'tar -c coffer_*.deb' |
        tar -x -C "$package_folder"
fi
exits 0 engine image inspect "$name"
says coffer-healthcheck

start
exits 0 engine exec "$name" sh -c 'id -u; cat /proc/1/comm; ! command -v cc'
says $'10001\ncofferd'
exits 1 engine exec "$name" coffer online --server "$address" --dev
exits 1 engine exec --env COFFER_HTTP="$(free_port)" "$name" coffer-healthcheck
play <<<$'game add alice wood 10\ngame chest @box 9 public\nopen @box\nmove 0 @box:4 3\ncraft planks'
link=$(engine exec "$name" cofferd link)
[[ $link =~ ^(http://127\.0\.0\.1:[0-9]+)/#ticket=(.+)$ ]] || die "this is no link to the console: $link"
console=${BASH_REMATCH[1]} ticket=${BASH_REMATCH[2]}
exits 0 curl --silent --fail --noproxy '*' "$console/"
says "<html"
exits 0 curl --silent --fail --noproxy '*' --oauth2-bearer "$ticket" "$console/v1/players/alice"
says plank
exits 0 engine logs "$name"
never_says "$ticket"
exits 0 engine exec "$name" sh -c 'kill -HUP 1'
reloaded() { engine logs "$name" 2>&1 | grep "reloaded the catalog"; }
await reloaded
exits 0 engine kill "$name"
exits 0 engine rm --force "$name"

start
play <<<$'expect alice 0 wood 6\nexpect alice 1 plank 4\nopen @box\nexpect alice @box:4 wood 3'
exits 0 engine stop "$name"
[[ $(engine inspect --format '{{.State.ExitCode}}' "$name") == 0 ]] || die "SIGTERM did not stop it cleanly"

exits 0 engine run --rm "${confined[@]}" "$name" coffer test /usr/share/coffer/scenarios/desync
says "0 failed"

compose=(docker-compose)
command -v docker-compose >/dev/null || compose=(docker compose)

# Each console must be published on the host's loopback alone, at the port that its link will name.
publishes_consoles() {
    exits 0 "${compose[@]}" --file "$ROOT/docker/$1" config --format json
    jq --exit-status --argjson count "$2" '[.services[] | select(.environment.COFFER_WEB)
        | (.environment.COFFER_WEB | ltrimstr("0.0.0.0:")) as $port
        | select(.environment.COFFER_WEB_BEHIND_PROXY == "1")
        | [.ports[] | select(.protocol == "tcp" and (.target | tostring) == $port) | "\(.host_ip):\(.published)"]
        | select(. == ["127.0.0.1:\($port)"])] | length == $count' said >/dev/null || die "$1 does not publish its consoles so: $(<said)"
}

exits 0 "${compose[@]}" --file "$ROOT/docker/compose.yaml" config
says "context: $ROOT"
publishes_consoles compose.yaml 1
PGPASSWORD=example exits 0 "${compose[@]}" --file "$ROOT/docker/worlds.yaml" config
says "COFFER_WORLD: south"
PGPASSWORD=example publishes_consoles worlds.yaml 2
