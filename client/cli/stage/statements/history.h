// Searches the ledger, page by page, and writes its records down.
#ifndef COFFER_HISTORY_H
#define COFFER_HISTORY_H

#include "language/choice.h"
#include "statements/perform.h"

typedef void RecordVisitor(void *context, const CofferEvent *answer, size_t record);

// The statement's own choice. The caller frees its numbers.
Choice call_choice(const Call *call);
bool history_search(Call *call, const Choice *choice, RecordVisitor *visit, void *context);

// "200 gold from mallory to @stash"
void draw_move(Buffer *out, const CofferMove *move);
// A visitor that adds to a Buffer the rows for table_print, after a heading.
void history_add_rows(void *rows, const CofferEvent *answer, size_t record);

#endif
