// The calls that only build or test a value. They are no inline functions, which a binding for
// another language could not see.
#include "coffer.h"

CofferSlot coffer_slot(int64_t inventory, const char *container, int64_t index) {
    CofferSlot slot = {inventory, container, index};
    return slot;
}

CofferSlot coffer_main(int64_t index) {
    return coffer_slot(COFFER_OWN, NULL, index);
}

CofferSlot coffer_cursor(void) {
    return coffer_slot(COFFER_OWN, "cursor", 0);
}

CofferOwner coffer_player(const char *name) {
    CofferOwner owner = {COFFER_OWNER_PLAYER, name};
    return owner;
}

CofferOwner coffer_chest(const char *name) {
    CofferOwner owner = {COFFER_OWNER_CHEST, name};
    return owner;
}

CofferTarget coffer_by_serial(CofferOwner owner, int64_t serial) {
    CofferTarget target = {owner, serial, NULL, serial ? 0 : -1, COFFER_ONE_STACK};
    return target;
}

CofferTarget coffer_by_slot(CofferOwner owner, const char *container, int64_t index) {
    CofferTarget target = {owner, 0, container, index, COFFER_ONE_STACK};
    return target;
}

CofferTarget coffer_by_container(CofferOwner owner, const char *container) {
    CofferTarget target = {owner, 0, container, 0, COFFER_ONE_CONTAINER};
    return target;
}

CofferTarget coffer_all_of(CofferOwner owner) {
    CofferTarget target = {owner, 0, NULL, 0, COFFER_EVERYTHING};
    return target;
}

bool coffer_event_is_saved(const CofferEvent *event) {
    return event->type >= COFFER_EVENT_USED && event->type < COFFER_EVENT_PLAYER_ARRIVED;
}
