// Parses an import's text. A stack's data must keep its very bytes, which cJSON would not, so each
// member called "data" is cut out beforehand.
#ifndef COFFER_IMPORT_TEXT_H
#define COFFER_IMPORT_TEXT_H

#include "base/json.h"
#include "slots/details.h"

// Touches nothing shared, so any thread may call it. Gives NULL, and a problem, for a bad text.
cJSON *import_parse(Slice text, Problem *problem);
// Reads such a member of what that gave. It may be NULL.
bool import_read_data(const cJSON *member, Data **data, Problem *problem);

#endif
