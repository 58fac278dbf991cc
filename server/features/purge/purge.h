// The clean-up after erasures. A sweep takes all that are pending when it begins. It goes through
// each kind of document that can have a player's name, has the store wipe what it has deleted, and
// then drops their notes. Only the notes are saved, so after a restart a sweep begins anew.
//
// A damaged document may have a name too. A sweep that meets one does all the rest, and keeps the
// notes for a sweep after the repair.
#ifndef COFFER_PURGE_H
#define COFFER_PURGE_H

#include "common/feature.h"

extern const Feature PURGE_FEATURE;

#endif
