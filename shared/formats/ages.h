// The ages of a stack and its contents, as a list that travels beside the stack's bytes. An entry's
// `slot` counts the stacks in the order of those bytes, so the stack itself is 0.
#ifndef COFFER_AGES_H
#define COFFER_AGES_H

#include "proto/codec.h"
#include "slots/traits.h"

// Adds the entry for this stack alone, if it has an age.
void age_pack(Packer *list, uint32_t slot, Stack stack);
// Gives the stack that age, and releases what it was. False if the entry makes no sense.
bool age_unpack(const WireAge *wire, Stack *stack);

void ages_pack(Packer *list, Stack stack);
// As age_unpack, with a whole list.
bool ages_unpack(Packed list, Stack *stack);

#endif
