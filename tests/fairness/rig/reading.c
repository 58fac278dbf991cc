#include "reading.h"

#include <stdio.h>

typedef CofferRequest AskForPage(CofferClient *client, const char *subject, const char *after);

// A serial of 0 is none.
static Reading read_records(User *game, CofferSearch search, int64_t serial) {
    Reading reading = {0};
    for (bool has_more = true; has_more; reading.queries++) {
        CofferRequest request = serial ? coffer_trace(game->client, serial, &search)
                                       : coffer_history(game->client, &search);
        const CofferEvent *answer = user_succeed(game, request);
        const CofferRecord *record = NULL;
        for (size_t i = 0; (record = coffer_record(answer, i)); i++) {
            reading.found++;
            reading.last_record = record->id;
        }
        has_more = coffer_search_on(answer, &search);
    }
    return reading;
}

Reading read_history(User *game, CofferSearch search) {
    return read_records(game, search, 0);
}

Reading read_trace(User *game, int64_t serial) {
    return read_records(game, (CofferSearch){0}, serial);
}

bool has_a_record(User *game, const char *player) {
    return read_history(game, (CofferSearch){.owner = coffer_player(player)}).found > 0;
}

static Reading read_list(User *game, AskForPage *ask, const char *subject) {
    Reading reading = {0};
    char last[128] = "";
    for (bool has_more = true; has_more; reading.queries++) {
        const CofferEvent *answer = user_succeed(game, ask(game->client, subject, last));
        const CofferEntry *entry = NULL;
        for (size_t i = 0; (entry = coffer_entry(answer, i)); i++) {
            REQUIRE(strcmp(entry->name, last) > 0);
            snprintf(last, sizeof last, "%s", entry->name);
            reading.found++;
        }
        has_more = answer->value;
    }
    return reading;
}

Reading read_piles(User *game) {
    return read_list(game, coffer_list_chests, "pile.");
}

static CofferRequest ask_for_rights(CofferClient *client, const char *chest, const char *after) {
    return coffer_list_rights(client, coffer_chest(chest), after);
}

Reading read_rights(User *game, const char *chest) {
    return read_list(game, ask_for_rights, chest);
}
