# shellcheck shell=bash
# What ./dev does for the Godot addon.
GODOT_KIT_NEEDS=(
    "xvfb Xvfb" "xdotool xdotool" "openssl openssl" "util-linux setpriv" "procps /bin/kill" "unzip unzip"
)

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

# build_godot_extension FOLDER [OPTION]...: leaves one for this machine, with all its libraries inside, in FOLDER/addons.
build_godot_extension() {
    install_missing "make make" "tcl tclsh"
    configure "$1" -DCOFFER_PROGRAMS=OFF -DCOFFER_EMBEDDED=ON -DCOFFER_PINNED_SOURCES=ON \
        -DCOFFER_ARCHIVES="${COFFER_ARCHIVES:-$PWD/build/archives}" -DCOFFER_GODOT="$(command -v "$GODOT")" "${@:2}"
    cmake --build "$1" --target coffer_godot
}

# Optimizing SQLite and the server takes minutes, which the tests and the demo can do without.
build_quick_godot_extension() {
    build_godot_extension build/godot-linux -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0
}

# zip_godot_addon ARCHIVE BUILD_FOLDER...: the addon, and the extension from each of those folders.
zip_godot_addon() {
    local archive=$PWD/$1 stage=build/godot-stage folder
    rm -rf $stage "$archive"
    mkdir -p $stage/addons
    cp -r client/godot/addons/coffer $stage/addons/
    find $stage \( -name '*.uid' -o -name '*.import' \) -delete # what Godot has left in this checkout
    for folder in "${@:2}"; do
        cp -r "$folder/addons/coffer_server" $stage/addons/
    done
    # Its runtime is linked into the library for Windows.
    cp /usr/share/doc/mingw-w64-common/copyright $stage/addons/coffer_server/licences/mingw-w64.txt
    cmake -E chdir $stage cmake -E tar cf "$archive" --format=zip addons
}

package_kit_godot() {
    local version
    local options=(-DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_MODULE_LINKER_FLAGS=-s)
    version=$(sed -n 's/^version="\(.*\)"/\1/p' client/godot/addons/coffer/plugin.cfg)
    find_godot
    build_godot_extension build/godot-linux-release "${options[@]}"
    configure_windows build/windows-release -DCOFFER_GODOT="$(command -v "$GODOT")" "${options[@]}"
    cmake --build build/windows-release --target coffer_godot
    zip_godot_addon "build/package/coffer-godot-$version.zip" build/{godot-linux-release,windows-release}
}

# prepare_godot_demo [MODE]: those that have Coffer inside the game need the extension.
prepare_godot_demo() {
    find_godot
    [[ ${1:-} == alone || ${1:-} == host ]] || return 0
    install_missing "${BUILD_NEEDS[@]}"
    build_quick_godot_extension
    # A game that is running keeps the old library.
    cp -r --remove-destination build/godot-linux/addons/coffer_server client/godot/addons/
}

try_kit_godot() {
    install_missing "${TEST_NEEDS[@]}" "${GODOT_KIT_NEEDS[@]}" "clang-tidy clang-tidy"
    find_godot
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target conformance-live godot-cases
    build_quick_godot_extension
    clang-tidy -p build/godot-linux --quiet client/godot/extension/*.c
    # The Windows kit's build has all but the extension's own files. The subshell keeps Wine's settings to itself.
    configure_windows build/windows -DCOFFER_GODOT="$(command -v "$GODOT")"
    (build_windows coffer_godot)
    zip_godot_addon build/godot-tested.zip build/{godot-linux,windows}
    GODOT_PACKAGE=$PWD/build/godot-tested.zip tests/godot/run
}

prepare_sharer_godot() {
    local project=build/godot-sharer
    find_godot
    mkdir -p $project/addons
    rm -rf $project/addons/coffer
    cp -r client/godot/addons/coffer $project/addons/
    cp tests/godot/sharer/{sharer.gd,project.godot} $project/
    HOME=$PWD/$project/.home "$GODOT" --headless --path $project --import >$project.log 2>&1
    GODOT_SHARER=$PWD/$project
}

run_sharer_godot() {
    HOME=$GODOT_SHARER/.home exec "$GODOT" --headless --no-header --path "$GODOT_SHARER" --script sharer.gd
}
