#!/usr/bin/env bash
# Usage: get_godot.sh FOLDER
# Unpacks Godot 4 and its export template from Debian unstable, with the libraries that they need, and changes nothing
# else on the machine. FOLDER/godot then runs it. Debian 12 and 13 have only Godot 3.
set -euo pipefail
folder=$(realpath -m "$1")
sources=/etc/apt/sources.list.d/debian.sources
[[ ! -x $folder/godot ]] || exit 0
if [[ ! -f $sources ]]; then
    echo "Set GODOT to the path of Godot 4.6 or later." >&2
    exit 1
fi

echo "unpacking Godot into $folder, which takes about 600 MB"
rm -rf "$folder/root"
mkdir -p "$folder"
# A mirror's index of unstable expires within days. Its signature is still checked.
mmdebstrap --quiet --variant=extract --aptopt='Acquire::Check-Valid-Until "false"' \
    --include=godot,godot-template-release,libgl1,libglx-mesa0,libgl1-mesa-dri \
    sid "$folder/root" "$(awk '/^URIs:/ { print $2; exit }' "$sources")"

loader=$(echo "$folder"/root/usr/lib/*-linux-gnu/ld-linux-*.so.?)
libraries=$(dirname "$loader")
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
    "$loader" "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/godot"
chmod +x "$folder/godot"
