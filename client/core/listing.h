// The lists that an answer can bring, in the public header's terms.
#ifndef COFFER_LISTING_H
#define COFFER_LISTING_H

#include "coffer.h"
#include "slots/inventory.h"

typedef struct {
    CofferRecord shown;
    size_t first_move;
} ListedRecord;

// All zeros is empty.
typedef struct {
    LIST(CofferEntry) entries;
    LIST(CofferLetter) letters;
    LIST(ListedRecord) records;
    LIST(CofferMove) moves;
    LIST(CofferFlow) flows;
    LIST(CofferAmount) rolled;
    LIST(char *) texts; // that those point to
    LIST(Stack) stacks; // likewise
    bool has_more;
    WireMore more;
} Listing;

// Passes over a section of any other type.
void listing_take(Listing *listing, Catalog *catalog, const Section *section);
// A craft's new stacks become entries.
void listing_take_made(Listing *listing, const Catalog *catalog, Packed made);
void listing_take_rolled(Listing *listing, const Catalog *catalog, Packed rolled);
// An event's price or goods, as entries.
void listing_take_exchange(Listing *listing, const Catalog *catalog, const WireEvent *event);
// The mailbox may be NULL.
void listing_find_stacks(Listing *listing, const Inventory *mailbox);
void listing_free(Listing *listing);

#endif
