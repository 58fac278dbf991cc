// Searches the ledger, page by page, and writes its records down.
#ifndef COFFER_HISTORY_H
#define COFFER_HISTORY_H

#include "language/choice.h"
#include "statements/perform.h"

typedef void RecordVisitor(void *context, const CofferEvent *answer, size_t record);

// The statement's own choice. It fails for a $name that is no serial. The caller frees its numbers,
// either way.
bool call_choice(Call *call, Choice *choice);
bool history_search(Call *call, const Choice *choice, RecordVisitor *visit, void *context);

// A visitor that adds to a Buffer the rows for table_print, after a heading.
void history_add_rows(void *rows, const CofferEvent *answer, size_t record);

#endif
