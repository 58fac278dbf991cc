#!/usr/bin/env bash
# The first example of docs/embedded.md plays one save through each way of finding the unpacked .deb's libraries.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"

block() { awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$ROOT/docs/embedded.md"; }

gold=0
plays() {
    exits 0 "$1"
    says_only "ann has $((++gold)) gold"
}

exits 0 dpkg-deb --extract "$ROOT"/build/package/coffer_*.deb .
libraries=$(dirname "$WORK"/usr/lib/*/libcoffer_server.so)
export PKG_CONFIG_PATH=$libraries/pkgconfig
block c >first.c
exits 0 c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++ usr/include/coffer_server.h

exits 0 bash -c "$(block sh)"
LD_LIBRARY_PATH=$libraries plays ./first

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(Game C)
find_package(Coffer REQUIRED)
add_executable(shared_game first.c)
target_link_libraries(shared_game PRIVATE Coffer::server Coffer::coffer)
add_executable(static_game first.c)
target_link_libraries(static_game PRIVATE Coffer::server_static Coffer::static)
END
exits 0 cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH="$WORK/usr"
exits 0 cmake --build build
plays build/shared_game

rm "$libraries"/libcoffer*.so*
plays build/static_game
read -ra flags < <(pkg-config --static --cflags --libs coffer_server coffer)
exits 0 cc first.c -o by_static_pkg_config "${flags[@]}"
plays ./by_static_pkg_config
exits 0 usr/bin/cofferd audit --data saves/1
