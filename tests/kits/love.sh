# shellcheck shell=bash
# What ./dev does for the LÖVE client.
LOVE_KIT_NEEDS=(
    "love love" "xvfb Xvfb" "xdotool xdotool" "libgl1 /usr/share/doc/libgl1"
    "libgl1-mesa-dri /usr/share/doc/libgl1-mesa-dri"
)

try_kit_love() {
    install_missing "${LOVE_KIT_NEEDS[@]}"
    tests/love/demo.sh
}
