#!/usr/bin/env bash
# libcoffer builds alone, shows only its public symbols, and the example plays through each way of
# finding it. The programs must be on PATH.
# shellcheck source=tests/support/shell.sh
source "$(dirname "$0")/../support/shell.sh"
example=$ROOT/client/examples/craft.c

plays() {
    exits 0 "$1" "$ADDRESS" "$(coffer ticket "$1" --creative --dev)"
    says "Plank: 8"
}

# game NAME CMAKE_TEXT TARGET [OPTION]...
game() {
    mkdir "$1"
    cat >"$1/CMakeLists.txt" <<END
cmake_minimum_required(VERSION 3.22)
project(Game C)
$2
add_executable(game "$example")
target_link_libraries(game PRIVATE $3)
END
    exits 0 cmake -S "$1" -B "$1/build" -G Ninja "${@:4}"
    exits 0 cmake --build "$1/build"
    plays "$1/build/game"
}

(($(wc -l <"$example") <= 40)) || die "the example has outgrown 40 lines"
serve --dev

# pkg-config sees none of the server's dependencies.
mkdir modules
for module in libenet libcjson libutf8proc libcrypto libxxhash zlib; do
    ln -s "$(pkg-config --variable=pcfiledir $module)/$module.pc" modules/
done
export PKG_CONFIG_LIBDIR=$WORK/modules
exits 0 cmake -S "$ROOT" -B alone -G Ninja -DCOFFER_PROGRAMS=OFF -DCOFFER_WERROR=ON -DCMAKE_INSTALL_LIBDIR=lib
exits 0 cmake --build alone
exits 0 cmake --install alone --prefix installed
mv installed moved

grep -Pzo 'COFFER_API [^;(#]*\(' moved/include/coffer.h | grep -aoP 'coffer_\w+(?=\()' | sort >declared
nm -D --defined-only --format=just-symbols moved/lib/libcoffer.so | sort >shared
nm -g --defined-only --format=just-symbols moved/lib/libcoffer.a | sort >static
exits 0 grep -x coffer_poll declared
exits 0 diff declared shared
exits 0 diff declared static
exits 0 c++ -fsyntax-only -Wall -Wextra -Wpedantic -Werror -x c++ moved/include/coffer.h

game shared_game "find_package(Coffer 0.1 REQUIRED)" Coffer::coffer -DCMAKE_PREFIX_PATH="$WORK/moved"
game static_game "find_package(Coffer REQUIRED)" Coffer::static -DCMAKE_PREFIX_PATH="$WORK/moved"
game fetched_game "include(FetchContent)
FetchContent_Declare(coffer GIT_REPOSITORY \"file://$ROOT\" GIT_TAG $(git -C "$ROOT" rev-parse HEAD))
FetchContent_MakeAvailable(coffer)" Coffer::coffer

read -ra flags < <(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --cflags --libs coffer)
exits 0 cc "$example" -o by_pkg_config "${flags[@]}"
LD_LIBRARY_PATH=moved/lib plays ./by_pkg_config
rm moved/lib/libcoffer.so*
read -ra flags < <(PKG_CONFIG_PATH=moved/lib/pkgconfig pkg-config --static --cflags --libs coffer)
exits 0 cc "$example" -o by_static_pkg_config "${flags[@]}"
plays ./by_static_pkg_config
end_server TERM
