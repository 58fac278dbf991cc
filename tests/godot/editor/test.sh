#!/usr/bin/env bash
# The icons of items, the editor plugin, and the classes' help.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/support/exporting.sh
source "$ROOT/tests/godot/support/exporting.sh"

cmp "$ROOT/LICENSE" "$ROOT/client/godot/addons/coffer/LICENSE" || die "copy LICENSE into the addon"
version=$(grep -oP '^project\(Coffer VERSION \K[0-9.]+' "$ROOT/CMakeLists.txt")
grep -qxF "version=\"$version\"" "$ROOT/client/godot/addons/coffer/plugin.cfg" || die "plugin.cfg is not at $version"

new_project editor types
run_headless editor/make_icons.gd
# The constants must compile beside a game's own class of this name.
echo 'class_name Items' >project/items.gd
write_export_preset ""
# An export imports first. Its pack has no image files, only what was imported from them.
checked "$GODOT" --headless --path project --export-pack Linux "$WORK/game.pck" >/dev/null
checked "$GODOT" --headless --main-pack game.pck --script res://editor/icons.gd
run_headless editor/icons.gd
run_headless editor/reading.gd | grep passed

# Godot's own clean-up reports leaked scripts after making their help.
mkdir engine help
checked "$GODOT" --headless --doctool engine >/dev/null
cp engine/doc/classes/*.xml engine/modules/*/doc_classes/*.xml help/
cp project/editor/careless.txt project/addons/coffer/careless.gd
EXCUSED+='|at exit' checked "$GODOT" --headless --path project --doctool "$WORK/help" \
    --gdscript-docs res://addons/coffer >/dev/null
rm project/addons/coffer/careless.gd
run_headless editor/help.gd

cat >>project/project.godot <<'END'
[editor_plugins]
enabled=PackedStringArray("res://addons/coffer/plugin.cfg", "res://editor/plugin.cfg")
[rendering]
renderer/rendering_method="gl_compatibility"
END
cp -a project on_screen
cp -a project headless

run_headless types/settings.gd
run_headless editor/constants.gd

checked "$GODOT" --headless --path headless --editor | grep passed
start_screen 1400x900
# The editor looks for Vulkan even when it draws with OpenGL.
EXCUSED+='|VK_KHR_surface|Condition "err != OK" is true. Returning: err'
checked "$GODOT" --path on_screen --audio-driver Dummy --single-window --editor -- \
    test_it_says_what_is_wrong_and_follows_the_file test_it_shows_icons_and_which_items_lack_one \
    test_the_nodes_have_icons_and_help | grep passed
