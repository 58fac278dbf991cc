// Turns a call's arguments into the fields of its request. One that the server would refuse sets
// `*fault`, and the request is then answered without being sent.
#ifndef COFFER_ARGUMENTS_H
#define COFFER_ARGUMENTS_H

#include "core/client.h"

// coffer_find_chest gives a negative handle for a chest that is not open.
int64_t argument_chest(int64_t handle, Reason *fault);
Place argument_slot(CofferSlot slot, Reason *fault);
// These give ids of the catalog that the request is made under.
int64_t argument_item(const CofferClient *client, const char *key, Reason *fault);
int64_t argument_recipe(const CofferClient *client, const char *key, Reason *fault);

// What coffer_with_tags, coffer_with_data and coffer_keep have said about the next operation.
Packed argument_tags(const CofferClient *client);
Slice argument_data(const CofferClient *client);
Keep argument_keep(const CofferClient *client);

#endif
