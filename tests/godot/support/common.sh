#!/usr/bin/env bash
# Sourced by the tests of the Godot addon, each of which works in a new project.
# shellcheck source=tests/support/shell.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/shell.sh"

# Godot then keeps its settings and user:// in the test's folder.
export HOME=$WORK XDG_DATA_HOME=$WORK/.data XDG_CONFIG_HOME=$WORK/.config XDG_CACHE_HOME=$WORK/.cache
# What the tests of one run share: imported projects, and compiled shaders.
SHARED=${GODOT_TESTS_SHARED:-$WORK}
# Windows are drawn by the processor, whose cores the other tests can use better than Mesa's threads.
export MESA_SHADER_CACHE_DIR=$SHARED/shaders LP_NUM_THREADS=0
# The complaints that are no fault. Xvfb has no V-Sync to set, and on a busy machine a first frame can outlast a login.
EXCUSED='Could not set V-Sync|Coffer: .* Trying .* again'

# has_no_complaints LOG: Godot exits with 0 after most errors, so its output decides.
has_no_complaints() {
    [[ -z $(grep -E '(ERROR|WARNING):' "$1" | grep -vE "$EXCUSED" || true) ]] || die "Godot complained: $(<"$1")"
}

# checked COMMAND...: runs it, and prints what it printed. It must not fail, hang or complain.
checked() {
    local status=0
    timeout --kill-after=5 "${PATIENCE:-180}" "$@" >"$WORK/godot.log" 2>&1 || status=$?
    ((status == 0)) || die "$* exited with $status: $(<"$WORK/godot.log")"
    has_no_complaints "$WORK/godot.log"
    grep -v -e '^Godot Engine' -e '^$' "$WORK/godot.log" || true
}

# imported_project WRITER: makes ./project, of the addon and what that function adds. An import takes seconds, so
# only the first test to ask makes it. Scripts that have no class_name can be added later.
imported_project() {
    (
        flock 9
        [[ ! -d $SHARED/$1 ]] || exit 0
        mkdir -p project/addons
        cp -r "$ROOT/client/godot/addons/coffer" project/addons/
        "$1"
        import_project
        mv project "$SHARED/$1"
    ) 9>"$SHARED/$1.lock"
    cp -a "$SHARED/$1" project
}

bare_settings() { printf 'config_version=5\n[application]\nconfig/name="test"\n' >project/project.godot; }
demo_files() { cp -r "$ROOT"/client/godot/{demo,project.godot} project/; }

# new_project [FOLDER]...: makes ./project, with the addon, and with support/ and these folders of tests/godot.
new_project() {
    imported_project bare_settings
    for folder in support "$@"; do
        cp -r "$ROOT/tests/godot/$folder" project/
    done
}

new_demo_project() { imported_project demo_files; }

unpack_extension() { unzip -q "$GODOT_PACKAGE" 'addons/coffer_server/*' -d project; }

# As the editor does on finding it. A headless import that does so can abort at its end, in Godot 4.6.
list_extension() {
    mkdir -p project/.godot
    echo res://addons/coffer_server/coffer_server.gdextension >project/.godot/extension_list.cfg
}

# blocks_of LANGUAGE INDENT PAGE: prints the page's code blocks that have both.
blocks_of() { sed -n "/^$2\`\`\`$1\$/,/^$2\`\`\`\$/{/\`\`\`/d;s/^$2//;p}" "$3"; }

# main_scene TYPE: prints a scene of one such node, with the script main.gd.
main_scene() {
    printf '%s\n' '[gd_scene format=3]' '[ext_resource type="Script" path="res://main.gd" id="1"]' \
        "[node name=\"Main\" type=\"$1\"]" 'script = ExtResource("1")'
}

import_project() { checked "$GODOT" --headless --path project --import >/dev/null; }

# run_headless SCRIPT [ARGUMENT]...: the script extends SceneTree, as support/suite.gd does.
run_headless() { checked "$GODOT" --headless --path project --script "$1" -- "${@:2}"; }

# run_on_screen SCRIPT [GODOT'S OPTION]...
run_on_screen() {
    checked "$GODOT" --path project --rendering-driver opengl3 --audio-driver Dummy --script "$@"
}
