#!/usr/bin/env bash
# Builds and runs the first example of docs/platforms.md, with nothing but the zip. Usage: package.sh ZIP
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

# first_block LANGUAGE
first_block() {
    awk -v start="\`\`\`$1" '$0 == start {inside = 1; next} inside && /^```/ {exit} inside' "$ROOT/docs/platforms.md"
}

cp "$1" .
first_block c >game.c
first_block sh >commands
exits 0 timeout 120 bash -e commands
says "ann has 5 gold"
exits 0 timeout 60 wine game.exe
says "ann has 10 gold"

first_block cmake >CMakeLists.txt
exits 0 cmake -S . -B out -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc \
    -DCMAKE_PREFIX_PATH="$PWD/coffer"
exits 0 cmake --build out
exits 0 timeout 60 wine out/game.exe
says "ann has 15 gold"

exits 0 ls coffer/licences coffer/lib
for file in {coffer,libcjson,libenet,libutf8proc,libuv,libxxhash,mingw-w64,uthash,zlib}.txt coffer{,_server}.def; do
    says "$file"
done
