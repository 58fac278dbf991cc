// Puts a loop into words.
#ifndef COFFER_LOOP_TEXT_H
#define COFFER_LOOP_TEXT_H

#include "warnings/routes.h"

// Appends one line, without its end: what the steps gain, and each of them in an order in which a
// player could take them.
void loop_describe(Buffer *out, const Economy *economy, const RouteSteps *steps);

#endif
