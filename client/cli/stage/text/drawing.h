// Slots as text for people, and as JSON for programs.
#ifndef COFFER_DRAWING_H
#define COFFER_DRAWING_H

#include "base/bytes.h"
#include "coffer.h"

#include <cJSON.h>

// These write as a scenario does: "{wear=3}" or nothing; "sword 1 {wear=3}" or "empty"; "@box" or
// "alice"; "3", "equipment:head", "cursor" or "none".
void draw_tags(Buffer *out, CofferStack stack);
void draw_stack(Buffer *out, CofferStack stack);
// As one word: "sword:1{wear=3}".
void draw_stack_word(Buffer *out, CofferStack stack);
// What an answer or an event lists as rolled, as in "pelt:2 bone:1".
void draw_rolled(Buffer *out, const CofferEvent *event, const char *between);
void draw_owner(Buffer *out, const CofferInventory *inventory);
void draw_slot(Buffer *out, const CofferInventory *inventory, CofferSlot slot);

void draw_inventory(Buffer *out, const CofferInventory *inventory);
void draw_trade(Buffer *out, const CofferClient *client);
// The client's own inventory, its open chests, what it is shown, and its trade.
void draw_client(Buffer *out, const CofferClient *client);

// The verbs' words, by their bits, and then NULL.
extern const char *const VERB_WORDS[];
// " view deposit", with a space before each.
void draw_verbs(Buffer *out, int64_t verbs);

// drawing_containers.c
void draw_container(Buffer *out, const CofferContainer *container, bool is_first);
// " (weight 12 of 40, burdened)", or nothing if there is nothing to say.
void draw_weight(Buffer *out, double weight, double most, const char *tier);

// drawing_identity.c
// Whether they are equal as values. NULL stands for null, which is no data.
bool is_same_data(const char *a, const char *b);
// Valid JSON as one line of the same value, without control characters.
void draw_json(Buffer *out, const char *json);
// "data {...}", cut short if it is long; or "no data".
void draw_short_data(Buffer *out, CofferStack stack);
// " (data)", " (bound)", " (data, bound)" or nothing.
void draw_marks(Buffer *out, CofferStack stack);
// As draw_stack, and then " (bound to ann, data {...})" if it has either.
void draw_stack_briefly(Buffer *out, CofferStack stack);
// Adds the members "tags", "data" and "bound_to", each if the stack has that.
void traits_to_json(cJSON *object, CofferStack stack);

// describing.c
void describe_item(Buffer *out, const CofferItem *item);
// "spoils in 90 s" or "spoils never", and then how fresh it is.
void draw_spoiling(Buffer *out, CofferStack stack, int64_t clock_ms);
void describe_stack(Buffer *out, CofferStack stack, int64_t clock_ms);
void inventory_to_json(cJSON *object, const CofferInventory *inventory);

#endif
