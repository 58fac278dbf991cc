#include "common/shares.h"

#include "base/alloc.h"

void shares_take(Shares *shares, Slice thing, Slice player) {
    REQUIRE(player.size > 0);
    Buffer *holder = NEW(Buffer);
    buffer_append(holder, player);
    map_put(&shares->holders, thing, holder);
    ++*map_counter(&shares->counts, player);
}

void shares_give_back(Shares *shares, Slice thing) {
    Buffer *holder = map_remove(&shares->holders, thing);
    if (holder == NULL) {
        return;
    }
    if (--*map_counter(&shares->counts, buffer_slice(holder)) == 0) {
        free(map_remove(&shares->counts, buffer_slice(holder)));
    }
    buffer_destroy(holder);
}

Slice shares_holder(const Shares *shares, Slice thing) {
    const Buffer *holder = map_get(&shares->holders, thing);
    return holder ? buffer_slice(holder) : (Slice){0};
}

void shares_release(void *shares) {
    map_clear(&((Shares *)shares)->holders, buffer_destroy);
    map_clear(&((Shares *)shares)->counts, free);
}

int64_t share_of_one(int64_t size) {
    return MAX_OF(size / 128, 16);
}

int64_t share_of_all(int64_t size) {
    return size - size / 4;
}

ShareVerdict shares_check(const Shares *shares, Quota quota, Slice player, int64_t wanted) {
    REQUIRE(wanted > 0);
    int64_t used = quota.used + wanted;
    if (used > quota.size) {
        return SHARE_QUOTA_IS_FULL;
    }
    if (player.size == 0 || used <= quota.size / 4) {
        return SHARE_HAS_ROOM;
    }
    if (used > share_of_all(quota.size)) {
        return SHARE_REST_IS_RESERVED;
    }
    const int64_t *own = map_get(&shares->counts, player);
    return own && *own >= share_of_one(quota.size) ? SHARE_IS_USED_UP : SHARE_HAS_ROOM;
}
