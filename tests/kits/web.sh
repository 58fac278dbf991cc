# shellcheck shell=bash
# What ./dev does for the package for browsers and Node.
WEB_KIT_NEEDS=("chromium chromium" "openssl openssl" "python3 python3" "jq jq")

try_kit_web() {
    install_missing "${WEB_KIT_NEEDS[@]}"
    tests/web/browser.sh
}
