#!/usr/bin/env bash
# Sourced after common.sh.

# write_export_preset TEMPLATE: gives ./project the preset "Linux". For a pack alone, the template may be "".
write_export_preset() {
    cat >project/export_presets.cfg <<END
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="$1"
binary_format/architecture="$(uname -m | sed s/aarch64/arm64/)"
END
}

# Replaces ./project with a Linux release build in ./out, and sets EXPORTED to the command that runs it.
# shellcheck disable=SC2034
export_project() {
    local loader template=${GODOT_TEMPLATE:?set it to the path of the Linux release template that goes with GODOT}
    write_export_preset "$template"
    mkdir out
    checked "$GODOT" --headless --path project --export-release Linux "$WORK/out/game" >/dev/null # It imports first.
    rm -r project

    # Debian's template runs only with the loader and libraries that were unpacked with it, and seeks its pack beside that.
    EXPORTED=(out/game)
    loader=$(find "$(dirname "$template")/../lib" -name 'ld-linux-*.so.?' -type f -print -quit 2>/dev/null || true)
    if [[ $loader ]]; then
        cp "$loader" out/run
        mv out/game.pck out/run.pck
        EXPORTED=(out/run --library-path "${loader%/*}:${loader%/*}/pulseaudio" out/game)
    fi
}
