// The OpenAPI document. The requests' routes are made from the schema. openapi.json has the other
// routes, and schemas.json the shapes of answers and of members that are objects.
#ifndef COFFER_OPENAPI_H
#define COFFER_OPENAPI_H

#include "base/bytes.h"

void openapi_write(Buffer *out);

#endif
