// Keys, under which a request of the game succeeds only once.
#include "proto/codec.h"
#include "turn.h"

enum { DAY_MS = 24 * 60 * 60 * 1000, LAPSING_DAY = 15 };

typedef struct {
    int64_t lapses_ms;
    Buffer operations;
    Verdict verdict;
} KeptKey;

// Writes it with keys for ids, so that it reads the same in every edition.
static void spell_out(Buffer *out, const Edition *edition, Section operation) {
    int64_t *item = item_named_by(&operation);
    if (item) {
        buffer_printf(out, "%s;", item_key_in(edition, item_numbered(edition, *item)));
        *item = 0;
    }
    if (operation.type == SECTION_CRAFT_IN && operation.craft_in.recipe < edition->recipe_count) {
        buffer_printf(out, "%s;", edition->recipes[operation.craft_in.recipe].key);
        operation.craft_in.recipe = 0;
    }
    if (is_known_operation(operation.type)) {
        wire_put(out, &operation);
    }
}

static Buffer operations_of(const Envelope *envelope) {
    Buffer out = {0};
    spell_out(&out, envelope->edition, envelope->ask.operation);
    for (int i = 0; i < envelope->step_count; i++) {
        spell_out(&out, envelope->edition, envelope->steps[i].operation);
    }
    return out;
}

bool recall_key(const Model *model, const Envelope *envelope, Verdict *verdict) {
    const KeptKey *kept = map_get(&model->keys, envelope->key);
    if (kept == NULL || model->clock_ms >= kept->lapses_ms) {
        return false;
    }
    Buffer operations = operations_of(envelope);
    bool is_same = slice_equal(buffer_slice(&operations), buffer_slice(&kept->operations));
    buffer_free(&operations);
    *verdict = is_same ? kept->verdict : (Verdict){REASON_KEY_REUSED};
    verdict->is_repeated = is_same;
    return true;
}

bool has_room_for_a_key(const Model *model, const Asker *asker) {
    int64_t count = 0;
    MAP_EACH (entry, model->keys) {
        count += model->clock_ms < ((const KeptKey *)map_value(entry))->lapses_ms;
    }
    return count < model->max_keys - (asker->is_support ? model->max_keys / 4 : 0);
}

static void destroy_key(void *entry) {
    KeptKey *kept = entry;
    if (kept) {
        buffer_free(&kept->operations);
        free(kept);
    }
}

void keep_key(Model *model, const Envelope *envelope, const Verdict *verdict) {
    destroy_key(map_remove(&model->keys, envelope->key));
    KeptKey *kept = NEW(KeptKey);
    *kept = (KeptKey){(model->clock_ms / DAY_MS + LAPSING_DAY) * DAY_MS, operations_of(envelope),
                      *verdict};
    map_put(&model->keys, envelope->key, kept);
}

void forget_keys(Model *model) {
    map_clear(&model->keys, destroy_key);
}
