// Slots as text for people, and as JSON for programs.
#ifndef COFFER_DRAWING_H
#define COFFER_DRAWING_H

#include "bytes.h"
#include "coffer.h"

#include <cJSON.h>

// "wood 12" or "empty".
void draw_stack(Buffer *out, CofferStack stack);
void draw_inventory(Buffer *out, const CofferInventory *inventory, bool is_chest);
// The client's own inventory and its open chests.
void draw_client(Buffer *out, const CofferClient *client);

void inventory_to_json(cJSON *object, const CofferInventory *inventory);

#endif
