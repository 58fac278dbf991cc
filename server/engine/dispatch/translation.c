#include "dispatch/translation.h"

#include "dispatch/handling.h"

static void *field_of(Section *operation, const Field *field) {
    // Every member of the union starts where its first does.
    return (char *)&operation->challenge + field->offset;
}

int64_t *operation_item(Section *operation, const Field *field) {
    bool empties_slot = operation->type == SECTION_SET_SLOT && operation->set_slot.count == 0;
    if (empties_slot || strcmp(field->spelled, "ITEM") != 0) {
        return NULL;
    }
    return field_of(operation, field);
}

int64_t *operation_recipe(Section *operation, const Field *field) {
    return strcmp(field->spelled, "RECIPE") == 0 ? field_of(operation, field) : NULL;
}

static Reason translate_item(Request *request, int64_t *id) {
    Slice key = outline_item(request->old_outline, *id);
    if (key.size == 0) {
        return REASON_UNKNOWN_ITEM;
    }
    const Catalog *catalog = request->engine->catalog;
    const Item *item = catalog_item(catalog, catalog_present_key(catalog, key));
    if (item == NULL) {
        return REASON_STALE_CATALOG;
    }
    *id = item->id;
    return REASON_OK;
}

static Reason translate_recipe(Request *request, int64_t *index) {
    const Engine *engine = request->engine;
    Slice key = outline_recipe(request->old_outline, *index);
    if (key.size == 0) {
        return REASON_UNKNOWN_RECIPE;
    }
    const Recipe *recipe = catalog_recipe(engine->catalog, key);
    if (recipe == NULL ||
        !outlines_agree_on_recipe(request->old_outline, outline_current(engine), key)) {
        return REASON_STALE_CATALOG;
    }
    *index = recipe->index;
    return REASON_OK;
}

static Reason check_slot(const Request *request, const Owner *owner, Slice key, int64_t index) {
    const Engine *engine = request->engine;
    const Inventory *inventory = owner->staged.is_destroyed ? NULL : owner->inventory;
    Slice layout = slice_of(inventory ? owner->layout : NULL);
    SlotAddress slot = {owner_kind(owner), layout, key, index};
    const Container *container = inventory ? inventory_container(inventory, key) : NULL;
    if (container && container_is_window(container)) {
        slot.bag = txn_read(request->txn, container->bag_slot).item;
    }
    bool is_same = outlines_agree_on_slot(request->old_outline, outline_current(engine), &slot);
    return is_same ? REASON_OK : REASON_STALE_CATALOG;
}

// A place in a chest that is not open is for the handler to refuse.
static Reason check_place(const Request *request, const Place *place) {
    Reach reach = request_reach(request);
    const Inventory *inventory = reach_inventory(&reach, place->inventory);
    if (inventory == NULL) {
        return REASON_OK;
    }
    return check_slot(request, inventory->keeper, place->container, place->slot);
}

static Reason check_places(const Request *request, Packed places) {
    Reason reason = REASON_OK;
    for (Place place; !reason && wire_unpack(&places, FIELD_PLACES, &place);) {
        reason = check_place(request, &place);
    }
    return reason;
}

static Reason check_target(Request *request, const Target *target) {
    // A player may name only their own inventory whole, and must learn nothing of any other.
    if (target->extent != EXTENT_STACK || target->serial || request->actor->player) {
        return REASON_OK;
    }
    Owner *owner = NULL;
    Reason reason = request_load(request, target->owner, VERB_VIEW, &owner);
    if (reason) {
        return reason;
    }
    return check_slot(request, owner, target->container, target->slot);
}

static Reason check_field(Request *request, const Field *field) {
    const void *value = field_of(&request->operation, field);
    switch (field->kind) {
    case FIELD_PLACE:
        return check_place(request, value);
    case FIELD_PLACES:
        return check_places(request, *(const Packed *)value);
    case FIELD_TARGET:
        return check_target(request, value);
    default:
        return REASON_OK;
    }
}

static Reason check_combine(const Request *request, const WireCombine *combine) {
    const Engine *engine = request->engine;
    Reach reach = request_reach(request);
    SlotRef refs[2];
    if (reach_find_slot(&reach, request->txn, combine->applied, &refs[0]) ||
        reach_find_slot(&reach, request->txn, combine->to, &refs[1])) {
        return REASON_OK;
    }
    const Item *one = txn_read(request->txn, refs[0]).item;
    const Item *other = txn_read(request->txn, refs[1]).item;
    bool is_same =
        !one || !other ||
        outlines_agree_on_combine(request->old_outline, outline_current(engine), one, other);
    return is_same ? REASON_OK : REASON_STALE_CATALOG;
}

static Reason check_slots(Request *request) {
    const Section *operation = &request->operation;
    for (const Field *field = section_fields(operation->type); field->name; field++) {
        Reason reason = check_field(request, field);
        if (reason) {
            return reason;
        }
    }
    if (operation->type == SECTION_SET_SLOT) {
        const WireSetSlot *set = &operation->set_slot;
        return check_target(request, &(Target){set->owner, 0, set->container, set->slot});
    }
    if (operation->type == SECTION_COMBINE) {
        return check_combine(request, &operation->combine);
    }
    return REASON_OK;
}

static Reason translate_field(Request *request, const Field *field) {
    int64_t *item = operation_item(&request->operation, field);
    if (item) {
        return translate_item(request, item);
    }
    int64_t *recipe = operation_recipe(&request->operation, field);
    if (recipe) {
        return translate_recipe(request, recipe);
    }
    return REASON_OK;
}

Reason translate_operation(Request *request) {
    for (const Field *field = section_fields(request->operation.type); field->name; field++) {
        Reason reason = translate_field(request, field);
        if (reason) {
            return reason;
        }
    }
    return check_slots(request);
}
