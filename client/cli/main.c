// The `coffer` program: its commands and their options. Misuse exits with 2, and a failure with 1.
#include "bench/bench.h"
#include "cli/commands.h"
#include "cli/report.h"

#define ACCESS "server dev secret-file"
#define ONCE ACCESS " ticket json"
#define CHANGE ONCE " key why"
#define GRANT CHANGE " similar"

// clang-format off
static const Option OPTIONS[] = {
    {"server", "ADDRESS", "the server: HOST:PORT, or a ws:// or wss:// URL", "127.0.0.1:7777", true},
    {"dev", NULL, "sign tickets with the secret of `cofferd serve --dev`", NULL, true},
    {"secret-file", "FILE", "sign tickets with the secret in FILE", NULL, true},
    {"ticket", "TICKET", "log in with this ticket", NULL, true},
    {"key", "KEY", "make the change at most once, however often the command is run"},
    {"why", "TEXT", "the reason, for the ledger; support must give one"},
    {"similar", NULL, "make a player even if another's name differs only by case or Unicode form"},
    {"role", "ROLE", "player, game, support or viewer", "player"},
    {"creative", NULL, "let the player add items to their own inventory"},
    {"account", "NAME", "the player's account, to which their items bind"},
    {"expires-in", "SECONDS", "how long the ticket can log in", "600"},
    {"format", "FORMAT", REPORT_FORMATS, "text"},
    {"seed", "N", "for the network's faults", "1"},
    {"transport", "NAME", "enet or websocket: how clients reach the private server", "enet"},
    {"clients", "N", "players at once", "100"},
    {"seconds", "S", "how long to measure, after one to warm up", "10"},
    {"depth", "N", "requests that each keeps in flight", "1"},
    {"rate", "N", "instead, requests a second for each, timed from when they were due", "0"},
    {"work", "WORK", "click, move, or mixed: with shared chests and crafts", "click"},
    {"stacks", "N", "in each inventory; 0 fills it", "0"},
    {"layout", "KEY", "the players' layout"},
    {"merged", NULL, "let requests in flight share a snapshot"},
    {"changes-only", NULL, "ask for the changed slots alone"},
    {"database", "URL", "an empty PostgreSQL database for the private server; so, one scenario"},
    {"json", NULL, "print the answer as one JSON object"},
    {0},
};

static const Command COMMANDS[] = {
    {"connect", "NAME", "a prompt that takes statements and draws the slots", ACCESS " ticket role creative account", 1, 1, command_connect},
    {"run", "FILE", "play a scenario against a running server", ACCESS, 1, 1, command_run},
    {"test", "FILE|FOLDER...", "play each scenario against a new private server", "format seed transport database", 1, SIZE_MAX, command_test},
    {"ticket", "NAME", "print a ticket", "dev secret-file role creative account expires-in", 1, 1, command_ticket},
    {"bench", "", "load a server with players of its own, and check what they end up with", ACCESS " json " BENCH_OPTIONS, 0, 0, command_bench},
    {"online", "", "list the players who are online", ONCE, 0, 0, command_once},
    {"players", "[PREFIX]", "list all players, or those whose names start so, ignoring case", ONCE, 0, 1, command_once},
    {"show", "OWNER", "draw the slots of a player or a @chest, online or not", ONCE, 1, 1, command_once},
    {"add", "OWNER ITEM COUNT", "add items; TAGS and `data JSON` may follow", GRANT, 3, 9, command_once},
    {"mailall", "ITEM COUNT", "mail items to every player; TAGS, `data JSON` and `saying TEXT` may follow", CHANGE, 2, 7, command_once},
    {"mailings", "", "list those mailings that are under way", ONCE, 0, 0, command_once},
    {"remove", "OWNER ITEM COUNT", "remove items", CHANGE, 3, 3, command_once},
    {"set", "OWNER SLOT ITEM COUNT", "replace what a slot holds; or: set OWNER SLOT empty", GRANT, 3, 7, command_once},
    {"data", "OWNER STACK JSON", "set the data of a slot's stack, or a $serial's; or: none", CHANGE, 3, 3, command_once},
    {"bind", "OWNER STACK [NAME]", "bind a stack to that name, or else to its holder's", CHANGE, 2, 3, command_once},
    {"unbind", "OWNER STACK", "free a bound stack", CHANGE, 2, 2, command_once},
    {"layout", "PLAYER KEY", "give a player another layout", GRANT, 2, 2, command_once},
    {"export", "OWNER", "print all that a player or a @chest has, as JSON", ACCESS " ticket", 1, 1, command_once},
    {"import", "OWNER FILE", "replace all that they have", GRANT, 2, 2, command_once},
    {"history", "[CHOICE]...", "list transactions: of OWNER, by NAME, item ITEM, serial N, since TIME, until TIME, numbers N...", ONCE, 0, SIZE_MAX, command_once},
    {"undo", "CHOICE...", "show the plan for undoing those; with `apply N`, do it; `restoring` also makes what they destroyed", ACCESS " ticket key why", 1, SIZE_MAX, command_once},
    {"supply", "[ITEM]", "how many exist, and were made and destroyed, by cause", ONCE, 0, 1, command_once},
    {"kick", "PLAYER", "end a player's session", CHANGE, 1, 1, command_once},
    {"erase", "PLAYER", "delete a player and their items", CHANGE, 1, 1, command_once},
    {"reload", "", "make the server read its catalog again", ONCE " why", 0, 0, command_once},
    {0},
};
// clang-format on

int main(int argc, char **argv) {
    static const Program PROGRAM = {"coffer", "The headless client of the Coffer inventory server.",
                                    COMMANDS, OPTIONS};
    return command_line_run(&PROGRAM, argc, argv);
}
