// The body of a response, from an answer as the wire has it. A refusal is an RFC 9457 problem.
#ifndef COFFER_WRITE_ANSWER_H
#define COFFER_WRITE_ANSWER_H

#include "catalog/catalog.h"

enum { STATUS_OK = 200 };

int status_of_reason(Reason reason);
// `detail` may be empty.
void write_problem(Buffer *out, int status, Reason reason, Slice detail);
// `sections` starts with the answer to a request of that type. Returns the status.
int write_answer(Buffer *out, Catalog *catalog, int type, Slice sections);

#endif
