// The words that choose records of the ledger: "of @vault by mallory since 1h".
#ifndef COFFER_CHOICE_H
#define COFFER_CHOICE_H

#include "coffer.h"
#include "language/pattern.h"

typedef struct {
    CofferSearch search;   // points into the words
    LIST(int64_t) numbers; // none for any
    int64_t serial;        // 0 for any
    const char *pinned;    // the $name that stands for the serial, or NULL
    bool is_restoring;
    int64_t applies; // the N of "apply N", or -1
} Choice;

// The caller frees the numbers, either way.
bool choice_read(Choice *choice, const Captures *given, int64_t now_ms, Problem *problem);

#endif
