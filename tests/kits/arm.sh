# shellcheck shell=bash
# What ./dev does for ARM64 Linux.
ARM_PACKAGE_NEEDS=(
    "gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc" "libc6-dev-arm64-cross /usr/aarch64-linux-gnu/include/stdio.h"
    "mmdebstrap mmdebstrap" "dpkg-dev dpkg-shlibdeps" "file file"
)
ARM_KIT_NEEDS=("qemu-user qemu-aarch64")

package_kit_arm() {
    local need libraries=(libcmocka-dev)
    for need in "${BUILD_NEEDS[@]}"; do
        [[ $need != *" "@(module|header):* ]] || libraries+=("${need%% *}")
    done
    install_missing "${ARM_PACKAGE_NEEDS[@]}"
    tests/arm/get_sysroot.sh build/arm/sysroot "${libraries[@]}"
    configure build/arm/build --toolchain shared/dependencies/arm64.cmake --no-warn-unused-cli \
        -DCMAKE_SYSROOT="$PWD/build/arm/sysroot" -DCOFFER_TESTS=OFF \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=/usr -DCMAKE_INSTALL_LIBDIR=lib/aarch64-linux-gnu
    rm -rf build/arm/build/*.deb build/package/arm64
    # dpkg-shlibdeps would otherwise look for libraries of this machine's kind.
    DEB_HOST_ARCH=arm64 cmake --build build/arm/build --target package
    # In a folder of its own, so that build/package/coffer_*.deb is always this machine's.
    install -D --mode=644 --target-directory=build/package/arm64 build/arm/build/*.deb
}

try_kit_arm() {
    install_missing "${TEST_NEEDS[@]}" "${ARM_KIT_NEEDS[@]}"
    COFFER_WERROR=ON package_kit_arm
    COFFER_WERROR=ON configure build/arm/build -DCOFFER_TESTS=ON
    cmake --build build/arm/build --target conformance-{record,replay,play} {vectors,crypto}_test embedded_{calls_test,miner}
    configure build -DCOFFER_TESTS=ON
    cmake --build build --target conformance-live
    tests/arm/run.sh
}
