#!/usr/bin/env bash
# Usage: get_sysroot.sh FOLDER PACKAGE...
# Unpacks the ARM64 builds of these packages of this machine's Debian, and all that they need. It runs none of them, and
# changes nothing else on the machine.
set -euo pipefail
folder=$(realpath -m "$1")
packages="${*:2}"
[[ $(cat "$folder/packages" 2>/dev/null) != "$packages" ]] || exit 0
sources=/etc/apt/sources.list.d/debian.sources
[[ -f $sources ]] || sources=/etc/apt/sources.list

echo "unpacking ARM64's libraries into $folder"
rm -rf "$folder"
mkdir -p "$folder"
# shellcheck disable=SC2016 # mmdebstrap's shell expands it
mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu --include="$packages" \
    --extract-hook='mkdir "$1/DEBIAN" && cp "$1"/var/cache/apt/archives/*.deb "$1/DEBIAN"' \
    "$(grep -oP '^VERSION_CODENAME=\K.*' /etc/os-release)" "$folder" "$sources"

# dpkg knows nothing of these libraries, so dpkg-shlibdeps looks here for the packages that they come from.
for archive in "$folder"/DEBIAN/*.deb; do
    dpkg-deb --control "$archive" "$folder/control"
    for table in shlibs symbols; do
        [[ ! -f $folder/control/$table ]] || cat "$folder/control/$table" >>"$folder/DEBIAN/$table"
    done
    rm -r "$archive" "$folder/control"
done

# An absolute link leads out of the folder. The linker would then quietly take the static library in its place.
find "$folder" -type l -lname '/*' | while read -r link; do
    ln --symbolic --relative --force --no-dereference "$folder$(readlink "$link")" "$link"
done
echo "$packages" >"$folder/packages"
