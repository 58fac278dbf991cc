#!/usr/bin/env bash
# Unpacks the ARM64 package, and runs it under qemu. This machine's own cofferd, coffer and conformance-live must be on PATH.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
sysroot=$ROOT/build/arm/sysroot built=$ROOT/build/arm/build/bin libraries=$WORK/usr/lib/aarch64-linux-gnu
native=$PATH
arm=$WORK/emulated:$PATH

# A Raspberry Pi 4's processor, which has none of the later instructions.
export QEMU_LD_PREFIX=$sysroot QEMU_CPU=cortex-a72

# emulate PROGRAM [SCRIPT]: writes a script that runs it, since the kernel cannot.
emulate() {
    local script=${2:-emulated/${1##*/}}
    printf '#!/bin/sh\nexec qemu-aarch64 "%s" "$@"\n' "$1" >"$script"
    chmod +x "$script"
}

package=("$ROOT"/build/package/arm64/coffer_*_arm64.deb)
exits 0 dpkg-deb --field "${package[@]}" Architecture Depends
for word in "Architecture: arm64" libc6 libenet libpq libsqlite3 libssl zlib; do
    says "$word"
done
never_says -dev
exits 0 dpkg-deb --extract "${package[@]}" .
exits 1 grep --recursive --files-with-matches --fixed-strings "$sysroot" usr

# coffer starts the cofferd that is beside it.
mkdir emulated real
mv usr/bin/cofferd real/
emulate "$WORK/real/cofferd" usr/bin/cofferd
for program in "$WORK"/{real/cofferd,usr/bin/coffer} "$built"/{conformance-{record,replay,play},example_game,embedded_{calls_test,miner}}; do
    emulate "$program"
done

echo "arm: the example, and a world that moves between the processors"
read -ra flags < <(PKG_CONFIG_LIBDIR=$libraries/pkgconfig pkg-config --cflags --libs coffer)
exits 0 aarch64-linux-gnu-gcc --sysroot="$sysroot" usr/share/doc/coffer/examples/craft.c -o real/craft "${flags[@]}" \
    -Wl,-rpath,"$libraries"
PATH=$arm serve --dev
exits 0 qemu-aarch64 real/craft "$ADDRESS" "$(coffer ticket alice --creative --dev)"
says "Plank: 8"
end_server KILL
PATH=$native serve --dev
PATH=$arm exits 0 coffer connect alice --dev <<<$'expect alice count plank 8\ngame add alice sword 1'
end_server KILL
PATH=$arm serve --dev
PATH=$native exits 0 coffer connect alice --dev <<<$'expect alice count plank 8\nexpect alice count sword 1'
end_server TERM

echo "arm: the conformance suite"
exits 0 qemu-aarch64 "$built/vectors_test"
exits 0 qemu-aarch64 "$built/crypto_test"
PATH=$arm exits 0 "$ROOT/tests/conformance/recordings.sh"
PATH=$arm exits 0 conformance-live conformance-play
PATH=$arm exits 0 conformance-live --websocket conformance-play

echo "arm: the embedded server"
PATH=$arm exits 0 "$ROOT/tests/embedded/in_a_folder.sh" embedded_calls_test
PATH=$arm exits 0 "$ROOT/tests/embedded/game.sh"
PATH=$arm exits 0 "$ROOT/tests/embedded/kills.sh"

echo "arm: the scenarios"
find usr/share/coffer/scenarios -name '*.coffer' | sort >list
# Each start of a program is translated anew, so one coffer plays many.
PATH=$arm xargs --arg-file list --delimiter '\n' -n 25 -P "$(($(nproc) + 1))" coffer test >log 2>&1 ||
    die "$(grep -v '^ok ' log)"
passed=$(grep -c '^ok ' log)
((passed == $(find "$ROOT/tests/scenarios" -name '*.coffer' | wc -l))) || die "some were not played: $(<log)"
echo "arm: $passed passed, 0 failed"
