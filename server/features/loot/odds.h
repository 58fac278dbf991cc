// What one roll of a table gives, worked out from its entries and not by rolling.
#ifndef COFFER_ODDS_H
#define COFFER_ODDS_H

#include "catalog/loot_table.h"

typedef struct {
    const Item *item;
    double chance; // of getting any
    double mean;   // count
} Odds;

// The odds of the tables that have been asked for, and of those within them. All zeros is empty.
typedef struct {
    Map tables;
} OddsBook;

// A map of Odds, one for each item that the table names, in the order in which they are named by
// its weighted entries and then by the others. The book owns it.
const Map *odds_of_table(OddsBook *book, const LootTable *table);
// Appends the lines that `cofferd check` prints for the table.
void odds_print(Buffer *out, OddsBook *book, const LootTable *table);
void odds_book_free(OddsBook *book);

#endif
