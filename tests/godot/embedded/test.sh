#!/usr/bin/env bash
# CofferServer: without the extension, with it, and in an export. It follows docs/godot-alone.md.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"
# shellcheck source=tests/godot/support/exporting.sh
source "$ROOT/tests/godot/support/exporting.sh"

PAGE=$ROOT/docs/godot-alone.md

new_project embedded
run_headless embedded/absent.gd

unpack_extension
list_extension
cp "$ROOT/server/sample/catalog.json" project/
mkdir -p project/items/weapons
echo '{"items": [{"key": "wood"}]}' >project/items/wood.json
printf '\xef\xbb\xbf{\r\n"name": "Épée"\r\n}\r\n' >project/items/weapons/12_iron_sword.json
echo '{"items": [{"key": "wood", "max_stak": 5}]}' >project/faulty.json
{ echo "extends RefCounted" && blocks_of gdscript "" "$PAGE"; } >project/examples.gd
run_headless embedded/server.gd

exits 0 "$GODOT" --headless --path project --script embedded/orphan.gd
says "running: false"
exits 0 "$GODOT" --headless --path project --script embedded/misuse.gd
says "before a start: [<null>, <null>, <null>, <null>]"
(($(grep -c '^ERROR: Error calling method' said) == 4)) || die "not all four were refused: $(<said)"

# An export runs no script from the command line, so the suite is a main loop that a file beside the game chooses.
printf 'class_name ServerSuite\nextends "res://embedded/server.gd"\n' >project/suite.gd
blocks_of gdscript "   " "$PAGE" >project/main.gd
main_scene VBoxContainer >project/main.tscn
printf '%s\n' '[gd_scene format=3]' '[node name="Empty" type="Node"]' >project/empty.tscn
printf '%s\n' 'run/main_scene="res://main.tscn"' run/flush_stdout_on_print=true \
    '[autoload]' 'Observer="res://embedded/observer.gd"' >>project/project.godot
export_project

echo "the manual's first script, in an export, through a kill"
exits 137 "${EXPORTED[@]}" --headless -- kill
says "wood: 5"
# Debian's release template says this of any container, on quitting.
EXCUSED+='|disconnect a nonexistent connection' checked "${EXPORTED[@]}" --headless >said
says "wood: 10"
cp -r "$XDG_DATA_HOME/godot/app_userdata/test/save" data
serve --catalog "$ROOT/server/sample/catalog.json"
echo 'expect saved ann count wood 10' >expected.coffer
exits 0 coffer run expected.coffer --secret-file data/secret

rm -r "$XDG_DATA_HOME"
printf '%s\n' '[application]' 'run/main_loop_type="ServerSuite"' 'run/main_scene="res://empty.tscn"' \
    '[autoload]' 'Observer=null' >out/override.cfg
mkdir temporary
TMPDIR=$WORK/temporary checked "${EXPORTED[@]}" --headless | grep passed
rmdir temporary || die "an unpacked catalog is left over"
