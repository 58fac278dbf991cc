// The game reads a search or a list to its end.
#ifndef COFFER_READING_H
#define COFFER_READING_H

#include "user.h"

typedef struct {
    int64_t found;
    int64_t queries;
    CofferRecordId last_record; // that a search found
} Reading;

Reading read_history(User *game, CofferSearch search);
// Of the records in which the item with that serial moved.
Reading read_trace(User *game, int64_t serial);
bool has_a_record(User *game, const char *player);
// These two end the test unless the names rise.
Reading read_piles(User *game);
Reading read_rights(User *game, const char *chest);

#endif
