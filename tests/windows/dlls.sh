#!/usr/bin/env bash
# Each DLL exports just what its header declares, and imports only what comes with Windows.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

# check_dll NAME HEADER IMPORT...
check_dll() {
    # The compiler lists the declarations, since the build has its own way to find them.
    x86_64-w64-mingw32-gcc -fsyntax-only -aux-info prototypes -I"$ROOT/client/include" -x c "$ROOT/$2"
    grep -F "$2:" prototypes | grep -oP '\bcoffer_\w+(?= \()' | sort >declared
    [[ -s declared ]] || die "$2 declares nothing"
    x86_64-w64-mingw32-objdump -p "$BIN/$1" >headers
    sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\s*\[ *[0-9]*\] //p' headers | sort | diff declared -
    grep -oP 'DLL Name: \K.*' headers | tr '[:upper:]' '[:lower:]' | sort | diff <(printf '%s.dll\n' "${@:3}" | sort) -
    echo "$1 exports its $(wc -l <declared) functions"
}

both=(bcrypt crypt32 kernel32 msvcrt winmm ws2_32)
check_dll coffer.dll client/include/coffer.h "${both[@]}"
check_dll coffer_server.dll server/embedded/include/coffer_server.h "${both[@]}" \
    advapi32 dbghelp iphlpapi ole32 shell32 user32 userenv

# Wine shows no effect of this one, which sets how often the whole system's timer ticks.
exits 0 x86_64-w64-mingw32-objdump -p "$BIN"/coffer{,_server}.dll
says timeGetTime
never_says timeBeginPeriod
