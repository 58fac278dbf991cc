#!/usr/bin/env bash
# The examples play, and the embedded server's own shell tests pass with Windows's programs.
# shellcheck source=tests/windows/common.sh
. "$(dirname "$0")/common.sh"

sandbox=""
tidy() {
    [[ -z $sandbox ]] || kill -KILL "$sandbox"
}

serve --dev
exits 0 timeout 60 wine "$BIN/example_craft.exe" "$ADDRESS" "$(coffer ticket alice --creative --dev)"
says "Plank: 8"
end_server TERM

# The second start reads the world that the first has saved, and replaces it.
rm -r data
serve --dev --catalog "$ROOT/client/examples/sandbox/catalog.json"
for _ in first second; do
    : >sandbox.log
    wine "$BIN/example_sandbox.exe" "$ADDRESS" world.txt 1 >sandbox.log &
    sandbox=$!
    await grep -q ready sandbox.log
    touch ready
    await test world.txt -nt ready
    kill -KILL $sandbox
    wait $sandbox 2>/dev/null || true
    sandbox=""
done
end_server TERM

mkdir programs
for program in example_game embedded_miner; do
    printf '#!/usr/bin/env bash\nexec wine %q "$@"\n' "$BIN/$program.exe" >programs/$program
    chmod +x programs/$program
done
for test in game kills; do
    TMPDIR=$PWD PATH=$PWD/programs:$PATH "$ROOT/tests/embedded/$test.sh"
done
