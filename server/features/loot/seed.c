// The seed is four entries of a list in the world's document, "0" to "3", of 63 bits each.
#include "loot/seed.h"

#include "documents/world.h"

enum { PART_BYTES = 8, PARTS = FRESH_SECRET_BYTES / PART_BYTES };

static const char *const PART_NAMES[PARTS] = {"0", "1", "2", "3"};

const WorldList SEED_LIST = {'o'};

static void release_mac(void *mac) {
    mac_destroy(*(Mac **)mac);
}

// On the engine, from its first roll.
static const AttachmentType PREPARED_SEED = {sizeof(Mac *), release_mac};

void seed_ensure(Engine *engine) {
    Reader fresh = reader_of(SLICE_OF_ARRAY(engine->settings.fresh_secret));
    for (size_t i = 0; i < PARTS; i++) {
        int64_t part = (int64_t)(reader_int(&fresh, PART_BYTES) >> 1);
        if (world_get(engine, &SEED_LIST, slice_of(PART_NAMES[i])) < 0) {
            world_set(engine, &SEED_LIST, slice_of(PART_NAMES[i]), part);
        }
    }
}

Mac *seed_of(Engine *engine) {
    Mac **mac = attachment_get(&engine->attachments, &PREPARED_SEED);
    if (*mac) {
        return *mac;
    }
    uint8_t key[FRESH_SECRET_BYTES];
    for (size_t i = 0; i < PARTS; i++) {
        int64_t part = world_get(engine, &SEED_LIST, slice_of(PART_NAMES[i]));
        REQUIRE(part >= 0);
        bytes_set(key + i * PART_BYTES, (uint64_t)part, PART_BYTES);
    }
    *mac = mac_create(SLICE_OF_ARRAY(key));
    secret_wipe(key, sizeof key);
    return *mac;
}
