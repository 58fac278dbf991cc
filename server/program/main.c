// The `cofferd` program: its commands and their options. Misuse exits with 2, and a failure with 1.
#include "node/node_settings.h"
#include "program/commands.h"
#include "program/log_formats.h"
#include "proto/ticket.h"

#include <sys/stat.h>

#define QUOTED(token) #token
#define TEXT_OF(number) QUOTED(number)

// clang-format off
static const Option OPTIONS[] = {
    {"catalog", "PATH", "a JSON file, or a folder of them; else the sample", NULL, true},
    {"data", "DIR", "where everything is saved", "coffer-data", true},
    {"database", "URL", "save in this PostgreSQL database instead, with other nodes", NULL, true},
    {"world", "NAME", "this node's, among those in the database; else main", NULL, true},
    {"listen", "[HOST:]PORT", "UDP; else port 7777, and 0.0.0.0 or, with --dev, 127.0.0.1", NULL, true},
    {"web", "[HOST:]PORT", "serve the API, the console and WebSocket; a bare port is on loopback", NULL, true},
    {"websocket", "[HOST:]PORT", "serve only WebSocket there, at /v1/socket", NULL, true},
    {"tls-cert", "FILE", "for those two: a certificate and its chain, in PEM; read again on SIGHUP", NULL, true},
    {"tls-key", "FILE", "that certificate's private key, in PEM", NULL, true},
    {"web-behind-proxy", NULL, "a proxy does the TLS, so those two need none off loopback", NULL, true},
    {"secret-file", "FILE", "signs tickets; else DIR/secret, made on the first start", NULL, true},
    {"dev", NULL, "use the well-known secret, on loopback only", NULL, true},
    {"test-clock", NULL, "with --dev: let the game move the world clock ahead", NULL, true},
    {"audience", "NAME", "what a ticket's aud must hold, if it has one", USUAL_AUDIENCE, true},
    {"rate-limit", "N", "requests a second for one player, by their work; 0 for no limit", TEXT_OF(DEFAULT_RATE_LIMIT), true},
    {"max-clients", "N", "players connected at once", "16000", true},
    {"max-events", "N", "the game's events kept for its consumers", "100000", true},
    {"max-keys", "N", "the game's keys kept, each for 14 days", "10000000", true},
    {"ledger-age", "SECONDS", "how long the ledger keeps a record, 0 for no limit", TEXT_OF(DEFAULT_LEDGER_SECONDS), true},
    {"ledger-size", "BYTES", "how much of the ledger is kept, 0 for no limit", TEXT_OF(DEFAULT_LEDGER_BYTES), true},
    {"snapshot-interval", "SECONDS", "between periodic snapshots, 0 for none", TEXT_OF(DEFAULT_SNAPSHOT_SECONDS), true},
    {"session-life", "SECONDS", "how long one login lasts", TEXT_OF(DEFAULT_SESSION_SECONDS), true},
    {"http", "[HOST:]PORT", "serve /healthz, /readyz and /metrics; a bare port is on loopback", NULL, true},
    {"log-level", "LEVEL", LOG_LEVELS, "info", true},
    {"log-format", "FORMAT", LOG_FORMATS, "text", true},
    {"name", "NAME", "who signs in, as the ledger will name them", "operator", false},
    {"role", "ROLE", "game, support or viewer", "game", false},
    {"expires-in", "SECONDS", "how long the link signs in", "43200", false},
    {"console-url", "URL", "where a browser reaches --web, if not at its own address", NULL, true},
    {"from", "FILE", "a backup, for what the ledger does not know", NULL, false},
    {"accept-loss", NULL, "go on even if items would be lost or doubled, or must be guessed", NULL, false},
    {"in-place", NULL, "the data has been put back by other means, such as pg_restore", NULL, false},
    {0},
};

_Static_assert(sizeof OPTIONS / sizeof OPTIONS[0] <= OPTIONS_MAX + 1, "an Invocation must hold every option");

#define SERVING \
    "catalog data database world listen secret-file dev test-clock audience rate-limit max-clients max-events max-keys " \
    "snapshot-interval ledger-age ledger-size session-life web websocket tls-cert tls-key web-behind-proxy http log-level log-format"

static const Command COMMANDS[] = {
    {"serve", "", "run the server", SERVING, 0, 0, command_serve},
    {"link", "", "print a link that signs in to the console; give it the options of serve",
     SERVING " name role expires-in console-url", 0, 0, command_link},
    {"check", "PATH", "validate a catalog; print what it holds, or each fault", "data database", 1, 1, command_check},
    {"audit", "", "recount all saved slots against the ledger; DIR may be a backup", "data database", 0, 0, command_audit},
    {"move", "", "copy a data folder into an empty database, and audit both", "data database world", 0, 0, command_move},
    {"backup", "FILE", "copy all that is saved to FILE, even while it is served", "data database", 1, 1, command_backup},
    {"restore", "[FILE]", "put a backup in place; the old data is kept", "data database world in-place", 0, 1,
     command_restore},
    {"repair", "", "set damaged documents aside, and rebuild them", "data database catalog from accept-loss", 0, 0,
     command_repair},
    {"rotate-secret", "", "make a new secret; the old one stays valid until it is removed",
     "data secret-file", 0, 0, command_rotate_secret},
    {0},
};
// clang-format on

int main(int argc, char **argv) {
    static const Program PROGRAM = {
        "cofferd", "The Coffer inventory server. It owns the slots of every player and chest.",
        COMMANDS, OPTIONS};
    umask(077);
    return command_line_run(&PROGRAM, argc, argv);
}
