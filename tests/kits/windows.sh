# shellcheck shell=bash
# What ./dev does for Windows: it builds with mingw-w64, and runs the results under Wine.
WINDOWS_BUILD_NEEDS=("gcc-mingw-w64-x86-64-posix x86_64-w64-mingw32-gcc" "make make" "tcl tclsh")
# Wine's AES is that of GnuTLS.
WINE_NEEDS=("wine wine" "wine64 /usr/lib/wine/wine64" "libgnutls30 /usr/share/doc/libgnutls30")

# configure_windows FOLDER [OPTION]...
configure_windows() {
    install_missing "${WINDOWS_BUILD_NEEDS[@]}"
    configure "$1" --toolchain shared/dependencies/mingw-w64.cmake \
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
}
