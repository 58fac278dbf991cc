// A catalog's offers, recipes, combines and spoiling in one form: so many of these items for so
// many of those. Tools and kept items are left out, since they are not spent, and so is loot.
//
// A kind that some recipe spends stands among the items too. It is got only by choosing: an
// exchange of one unit of an item of that kind for one unit of the kind.
#ifndef COFFER_ECONOMY_H
#define COFFER_ECONOMY_H

#include "catalog/catalog.h"

typedef struct {
    size_t item; // its position in the economy's items
    int64_t count;
} Term;

typedef LIST(Term) Terms;

// As the player sees it.
typedef enum {
    EXCHANGE_BUY,
    EXCHANGE_CRAFT,
    EXCHANGE_COMBINE,
    EXCHANGE_SELL,
    EXCHANGE_CHOOSE,
    EXCHANGE_SPOIL
} ExchangeKind;

typedef struct {
    ExchangeKind kind;
    const char *key;    // of the shop, the recipe or the applied item
    const char *to_key; // of a combine's other item
    Terms spent;        // each item once, and so in `made`; an item can be in both
    Terms made;
    bool has_stock; // that runs out, unless the game restocks it
    int64_t stock;
    int64_t restock_seconds;
} Exchange;

// It borrows from the catalog.
typedef struct {
    LIST(const Item *) items; // those that some exchange names; NULL for a kind
    LIST(Exchange) exchanges; // purchases, spoiling, choices, crafts, combines and then sales
    size_t terms;             // of all exchanges, as a measure of its size
} Economy;

Economy economy_of(const Catalog *catalog);
void economy_free(Economy *economy);

// By item, the number of prices that name it. The caller frees it.
size_t *economy_count_prices(const Economy *economy);

#endif
