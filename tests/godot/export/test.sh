#!/usr/bin/env bash
# Exports the manual's first project as a Linux release build, and plays it without the project.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/quickstart/windows.sh
source "$ROOT/tests/godot/quickstart/windows.sh"

template=${GODOT_TEMPLATE:?set it to the path of the Linux release template that goes with GODOT}
follow_the_manual
cat >project/export_presets.cfg <<END
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="$template"
binary_format/architecture="$(uname -m | sed s/aarch64/arm64/)"
END
mkdir out
checked "$GODOT" --headless --path project --export-release Linux "$WORK/out/game" >/dev/null
rm -r project

# Debian's template runs only with the loader and libraries that were unpacked with it, and seeks its pack beside that.
loader=$(find "$(dirname "$template")/../lib" -name 'ld-linux-*.so.?' -type f -print -quit 2>/dev/null || true)
if [[ $loader ]]; then
    cp "$loader" out/run
    mv out/game.pck out/run.pck
    play_two_windows out/run --library-path "${loader%/*}:${loader%/*}/pulseaudio" out/game
else
    play_two_windows out/game
fi
