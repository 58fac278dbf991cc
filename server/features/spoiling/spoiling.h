// Turns stacks whose time has come into their products. Ages themselves are in shared/slots/age.h.
#ifndef COFFER_SPOILING_H
#define COFFER_SPOILING_H

#include "common/feature.h"

extern const Feature SPOILING_FEATURE;

#endif
