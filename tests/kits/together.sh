# shellcheck shell=bash
# What ./dev does to have four kits share one chest. Each of their files says how to run a sharer.
SHARERS=(windows web godot csharp)

try_kit_together() {
    local kit
    for kit in "${SHARERS[@]}"; do
        "prepare_sharer_$kit"
    done
    # In a subshell, since it moves to a folder of its own.
    # shellcheck source=tests/together/one_chest.sh
    (. tests/together/one_chest.sh)
}
