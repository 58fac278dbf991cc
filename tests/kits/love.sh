# shellcheck shell=bash
# What ./dev does for the LÖVE client.
LOVE_KIT_NEEDS=(
    "love love" "xvfb Xvfb" "xdotool xdotool" "libgl1 /usr/share/doc/libgl1"
    "libgl1-mesa-dri /usr/share/doc/libgl1-mesa-dri" "lua-check luacheck"
)

package_kit_love() {
    local archive
    archive=$PWD/build/package/coffer-love-$(project_version).zip
    rm -rf build/love/package build/package/coffer-love-*.zip
    mkdir -p build/love/package build/package
    cp -r client/love/coffer build/love/package/
    cp LICENSE build/love/package/coffer/
    env --chdir=build/love/package cmake -E tar cf "$archive" --format=zip coffer
}

check_lua_types() {
    local tools=$PWD/build/love/tools
    local PATH=$PATH:$tools/bin
    is_present lua-language-server || install_from_conda "$tools" lua-language-server
    lua-language-server --check client/love --checklevel=Warning --logpath="$tools/log" --metapath="$tools/meta"
}

try_kit_love() {
    install_missing "${TEST_NEEDS[@]}" "${LOVE_KIT_NEEDS[@]}"
    luacheck --quiet client/love tests/love
    check_lua_types
    package_kit_love
    tests/love/package.sh
    tests/love/demo.sh
}
