# shellcheck shell=bash
# What ./dev does for the package for browsers and Node.
WEB_BUILD_NEEDS=(
    "clang clang" "lld wasm-ld" "wasi-libc /usr/include/wasm32-wasi"
    "libclang-rt-dev-wasm32 /usr/share/doc/libclang-rt-dev-wasm32"
    "nodejs node" "npm npm" "node-typescript /usr/share/nodejs/typescript"
)
WEB_KIT_NEEDS=(
    "chromium chromium" "openssl openssl" "python3 python3" "jq jq" "clang-tidy clang-tidy"
    "eslint /usr/share/nodejs/eslint" "libcmocka-dev module:cmocka"
)

# Leaves the package's files in build/web/package. Making its types checks its code, with strict tsc.
build_web() {
    install_missing "${WEB_BUILD_NEEDS[@]}"
    cmake -S client/web/wasm -B build/web -G Ninja --log-level=WARNING \
        -DCOFFER_WERROR="${COFFER_WERROR:-OFF}" -DCOFFER_ARCHIVES="${COFFER_ARCHIVES:-$PWD/build/archives}"
    cmake --build build/web
}

package_kit_web() {
    build_web
    mkdir -p build/package
    WEB_PACKAGE=build/package/$(npm pack --silent --pack-destination build/package ./build/web/package)
    if [[ $WEB_PACKAGE != *"-$(project_version).tgz" ]]; then
        echo "dev: give client/web/package.json the project's version, $(project_version)" >&2
        exit 1
    fi
    echo "dev: made $WEB_PACKAGE"
}

try_kit_web() {
    install_missing "${WEB_KIT_NEEDS[@]}"
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target conformance-live
    package_kit_web
    clang-tidy -p build/web --quiet client/web/wasm/*.c shared/crypto/wasm.c
    # A node that is not Debian's does not look there by itself.
    NODE_PATH=/usr/share/nodejs eslint --format unix client/web tests/web
    tests/web/kit/run "$WEB_PACKAGE"
    tests/web/browser.sh
}

prepare_sharer_web() {
    install_missing "chromium chromium"
    build_web
}

# It takes the place of the shell that calls it, so that a signal reaches it.
run_sharer_web() {
    exec node tests/web/kit/sharer.js build/web/package
}
