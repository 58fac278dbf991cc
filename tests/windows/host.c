// A game that hosts until the file `stop` appears, and then copies its save. It prints a ticket for
// its guest. Usage: host HOST:PORT
#include "rig.h"

#include <io.h>

static void log_line(void *context, CofferLogLevel level, const char *line) {
    (void)context;
    (void)level;
    fprintf(stderr, "%s\n", line);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    CofferServerOptions options = {sizeof options, .folder = "Spielstände\\保存 🎮/первый",
                                   .catalog = "каталог\\", .log = log_line};
    char cause[512];
    CofferServer *server = coffer_server_start(&options, cause, sizeof cause);
    if (server == NULL || coffer_server_listen(server, argv[1], cause, sizeof cause) == 0) {
        fail_at(__FILE__, __LINE__, cause);
    }
    char ticket[COFFER_TICKET_BYTES];
    CHECK(coffer_server_make_ticket(server, ticket, "bob", COFFER_PLAYER, 600) == COFFER_OK);
    puts(ticket);
    fflush(stdout);
    while (_access("stop", 0) != 0) {
        rest();
    }
    if (!coffer_server_copy(server, "Spielstände\\αντίγραφο", cause, sizeof cause)) {
        fail_at(__FILE__, __LINE__, cause);
    }
    coffer_server_stop(server);
    return 0;
}
