// Which pages of the ledger have records about an owner, an item, an asker or a serial. Each of
// those is a term. The index may name a page in vain, so a search still looks at each record. It
// can be made anew from the pages and spans.
#ifndef COFFER_LEDGER_INDEX_H
#define COFFER_LEDGER_INDEX_H

#include "transaction/pages.h"
#include "transaction/spans.h"

#define INDEX_PREFIX "index/"

// A hash. A mailbox has its player's, and serials that are close share one.
typedef uint64_t Term;

Term term_of_owner(OwnerName owner);
Term term_of_item(Slice item);
Term term_of_asker(Slice name);
Term term_of_serial(int64_t serial);

// Adds the record's terms to a set, which is a map by term.
void terms_add_record(Map *terms, const SavedRecord *record);
// Gives the patches that list the span under each of those terms, or take it off them.
void index_put(Patches *patches, const Map *terms, const Span *span, bool is_listed);
// For the newest record, and the span that it has gone into.
void index_note_record(Engine *engine, const SavedRecord *record, const Span *span);

// Makes a scan give that term's documents from that date on. Their keys sort by date.
void index_choose_range(KeyRange *range, Term term, int64_t since_ms);
// No page in the document is earlier. -1 for a key that is damaged.
int64_t index_start_ms(Slice key);
// Takes a record of the next page off a document's normalized cells. Damage sets `failed`.
bool index_next(Reader *cells, RecordId *in_page);
bool index_is_sound(Slice key, Slice cells);

#endif
