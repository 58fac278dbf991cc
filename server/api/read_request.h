// Turns what a caller has sent into a request as the wire has it: options, an operation, and steps.
#ifndef COFFER_READ_REQUEST_H
#define COFFER_READ_REQUEST_H

#include "api/input.h"
#include "catalog/catalog.h"

typedef struct {
    Buffer sections;
    Buffer keys;  // of its items and recipes, as a CallRequest has them
    Slice upload; // an import's document, within the caller's text
    int64_t step; // of a batch, from 1, if the fault is in one
} WireForm;

void wire_form_free(WireForm *form);
// `key` may be empty. A fault is left in the object's input.
void read_request(Object *object, int type, Slice key, const Catalog *catalog, WireForm *form);

#endif
