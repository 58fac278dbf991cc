// Carries a request that was made under an earlier catalog over to the present one.
#ifndef COFFER_TRANSLATION_H
#define COFFER_TRANSLATION_H

#include "dispatch/request.h"

// Gives the operation at hand the present ids. Refuses it with REASON_STALE_CATALOG if it would no
// longer mean what its sender meant. It may have to wait.
Reason translate_operation(Request *request);

// These point at that field of the operation if it is an item's id, or a recipe's index; else NULL.
int64_t *operation_item(Section *operation, const Field *field);
int64_t *operation_recipe(Section *operation, const Field *field);

#endif
