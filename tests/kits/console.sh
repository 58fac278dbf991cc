# shellcheck shell=bash
# What ./dev does for the console.
CONSOLE_KIT_NEEDS=("chromium chromium" "nodejs node")

try_kit_console() {
    install_missing "${CONSOLE_KIT_NEEDS[@]}"
    tests/console/run
}
