#!/usr/bin/env bash
# The two nodes against a real server, and against one that sends nonsense.
# shellcheck source=tests/godot/support/common.sh
source "$(dirname "$0")/../support/common.sh"

openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost \
    -keyout key.pem -out certificate.pem 2>/dev/null
new_project client
for suite in connecting playing world game catalogs nulls; do
    run_headless "client/$suite.gd" | grep passed
done
# Godot logs what it cannot inflate or decode, besides returning that.
EXCUSED+='|^ERROR: Condition "err != 1"|signed with an empty secret'
run_headless client/nonsense.gd | grep passed
