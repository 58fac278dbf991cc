# shellcheck shell=bash
# What ./dev does for Windows: it builds with mingw-w64, and runs the results under Wine.
WINDOWS_BUILD_NEEDS=("gcc-mingw-w64-x86-64-posix x86_64-w64-mingw32-gcc" "make make" "tcl tclsh")
# Wine's AES is that of GnuTLS.
WINE_NEEDS=("wine wine" "wine64 /usr/lib/wine/wine64" "libgnutls30 /usr/share/doc/libgnutls30")

# configure_windows FOLDER [OPTION]...
configure_windows() {
    install_missing "${WINDOWS_BUILD_NEEDS[@]}"
    configure "$1" --toolchain shared/dependencies/mingw-w64.cmake --no-warn-unused-cli \
        -DCOFFER_ARCHIVES="${COFFER_ARCHIVES:-$PWD/build/archives}" "${@:2}"
}

# build_windows [TARGET]...: leaves both DLLs, unoptimized, in build/windows/bin, and sets Wine up.
build_windows() {
    configure_windows build/windows -DCOFFER_TESTS=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O0
    cmake --build build/windows --target coffer_shared coffer_server_shared "$@"

    install_missing "${WINE_NEEDS[@]}"
    # Wine takes the coding of file names from the locale.
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    # A crash ends the program, with no debugger's window.
    export WINEDLLOVERRIDES='winedbg.exe,winemenubuilder.exe=d'
    if [[ ! -f $WINEPREFIX/system.reg ]]; then
        # Without these two, it offers to download Mono and Gecko.
        WINEDLLOVERRIDES="$WINEDLLOVERRIDES;mscoree,mshtml=d" wineboot --init 2>build/wine.log
        wineserver --wait
    fi
    # Nothing here needs Wine's device drivers, which now and then crash as they start, and say so in
    # the output of whichever program came first.
    WINEDLLOVERRIDES="$WINEDLLOVERRIDES;winedevice.exe=d"
}

# zip_windows FOLDER: packs that build as FOLDER/coffer-windows-VERSION.zip.
zip_windows() {
    rm -rf "$1/coffer"
    cmake --install "$1" --prefix "$PWD/$1/coffer" --strip >/dev/null
    cp /usr/share/doc/mingw-w64-common/copyright "$1/coffer/licences/mingw-w64.txt" # its runtime is linked in
    cmake -E chdir "$1" cmake -E tar cf "coffer-windows-$(project_version).zip" --format=zip coffer
}

package_kit_windows() {
    configure_windows build/windows-release -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE="-O2 -DNDEBUG"
    cmake --build build/windows-release --target coffer_shared coffer_server_shared
    zip_windows build/windows-release
    mv "build/windows-release/coffer-windows-$(project_version).zip" build/package/
}

# ./dev lint sees only what Linux builds.
lint_windows() {
    if git grep -nw max_align_t -- shared proto client server; then
        echo "dev: mingw-w64 has max_align_t, but MSVC's C does not" >&2
        exit 1
    fi
    git ls-files -z --cached --others --exclude-standard '*/windows/*.c' '*/windows.c' client/examples/sandbox/system.c |
        xargs -0 -P "$(nproc)" -n 4 clang-tidy -p build/windows --quiet
}

try_kit_windows() {
    install_missing "${TEST_NEEDS[@]}" "clang-tidy clang-tidy" "git git" "unzip unzip"
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target conformance-live
    build_windows all
    lint_windows
    zip_windows build/windows
    local test
    for test in dlls units conformance examples hosting; do
        "tests/windows/$test.sh"
    done
    tests/windows/package.sh "$PWD/build/windows/coffer-windows-$(project_version).zip"
    wineserver --wait
    echo "windows: passed under $(wine --version)"
}

prepare_sharer_windows() {
    build_windows sharer
}

run_sharer_windows() {
    exec wine build/windows/bin/sharer.exe
}
