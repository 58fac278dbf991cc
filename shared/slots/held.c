#include "slots/held.h"

#include "base/text.h"

#include <string.h>

void held_recognize(Container *container) {
    const char *key = container->key;
    const char *dot = *key == '@' ? strchr(key, '.') : NULL;
    int64_t lane = 0;
    int64_t origin = 0;
    if (container->inventory->kind == OWNER_PLAYER && dot &&
        text_to_int((Slice){(const uint8_t *)key + 1, (size_t)(dot - key) - 1}, &lane) &&
        text_to_int(slice_of(dot + 1), &origin) && lane >= 0 && lane < ORDERS_MAX && origin >= 0 &&
        origin <= UINT8_MAX) {
        container->purpose = PURPOSE_HELD;
        container->is_locked = true;
        container->lane = (uint8_t)lane;
        container->origin = (uint8_t)origin;
    }
}

Container *held_origin(const Container *container) {
    const Inventory *inventory = container->inventory;
    bool has_one = container->purpose == PURPOSE_HELD && container->origin < inventory->first_lost;
    return has_one ? inventory->containers.at[container->origin] : NULL;
}
