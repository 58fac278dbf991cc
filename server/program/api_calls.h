// What the engine is given for a link: a call or a feed, with the JSON to and from it.
#ifndef COFFER_API_CALLS_H
#define COFFER_API_CALLS_H

#include "program/api_links.h"

extern const ApiLinkUse API_CALLS;

#endif
