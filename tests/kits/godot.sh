# shellcheck shell=bash
# What ./dev does for the Godot addon.
GODOT_KIT_NEEDS=("xvfb Xvfb" "xdotool xdotool" "openssl openssl" "util-linux setpriv" "procps /bin/kill")

# Sets GODOT, unless the user has.
find_godot() {
    if [[ ${GODOT:-} ]]; then
        [[ $GODOT != */* ]] || GODOT=$(cd "$OLDPWD" && realpath -s "$GODOT")
        return
    fi
    install_missing "mmdebstrap mmdebstrap"
    tests/godot/get_godot.sh build/godot
    export GODOT=$PWD/build/godot/godot GODOT_TEMPLATE=$PWD/build/godot/root/usr/bin/godot-template-release
}

try_kit_godot() {
    install_missing "${TEST_NEEDS[@]}" "${GODOT_KIT_NEEDS[@]}"
    find_godot
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target conformance-live godot-cases
    tests/godot/run
}
