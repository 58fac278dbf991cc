// What a repair knows of each document, and what it tells the operator.
#include "base/text.h"
#include "maintenance/repairing.h"

typedef struct {
    uint8_t bytes[2 + UINT8_MAX];
} DocumentId;

static Slice id_of(DocumentId *room, int64_t world, Slice key) {
    REQUIRE(key.size <= UINT8_MAX);
    bytes_set(room->bytes, (uint64_t)document_world(key, world), 2);
    if (key.size) {
        memcpy(room->bytes + 2, key.data, key.size);
    }
    return (Slice){room->bytes, 2 + key.size};
}

Loss *loss_find(const Repairing *repairing, int64_t world, Slice key) {
    return map_get(&repairing->losses, id_of(&(DocumentId){0}, world, key));
}

Loss *loss_add(Repairing *repairing, int64_t world, Slice key) {
    Loss *loss = loss_find(repairing, world, key);
    if (loss == NULL) {
        loss = NEW(Loss);
        loss->world = document_world(key, world);
        buffer_append(&loss->key, key);
        map_put(&repairing->losses, id_of(&(DocumentId){0}, world, key), loss);
    }
    return loss;
}

Recorded *loss_recorded(Loss *loss, Stack units, bool is_single) {
    Buffer key = {0};
    buffer_put(&key, units.item->id, 4);
    buffer_put(&key, is_single ? (uint64_t)units.serial : 0, 8);
    details_put_key(&key, is_single ? (Details){0} : stack_details(units));
    Recorded *recorded = map_get(&loss->recorded, buffer_slice(&key));
    if (recorded == NULL) {
        recorded = NEW(Recorded);
        map_put(&loss->recorded, buffer_slice(&key), recorded);
    }
    buffer_free(&key);
    return recorded;
}

static void destroy_recorded(void *recorded) {
    stack_release(((Recorded *)recorded)->units);
    free(recorded);
}

void loss_destroy(void *entry) {
    Loss *loss = entry;
    buffer_free(&loss->key);
    buffer_free(&loss->copy);
    map_clear(&loss->units, free);
    map_clear(&loss->recorded, destroy_recorded);
    free(loss);
}

bool is_present(const Repairing *repairing, int64_t world, Slice key) {
    return map_get(&repairing->present, id_of(&(DocumentId){0}, world, key)) != NULL;
}

void note_present(Repairing *repairing, int64_t world, Slice key) {
    if (!is_present(repairing, world, key)) {
        map_put(&repairing->present, id_of(&(DocumentId){0}, world, key), repairing);
    }
}

void repair_report(Repairing *repairing, Slice subject, const char *format, ...) {
    Buffer line = {0};
    text_escape(&line, subject);
    buffer_printf(&line, ": ");
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    Reporter outcomes = repairing->repair->outcomes;
    outcomes.say(outcomes.context, buffer_text(&line));
    buffer_free(&line);
}

void repair_refuse_loss(Repairing *repairing, const char *format, ...) {
    Edit *edit = &repairing->edit;
    if (repairing->repair->accepts_loss || edit->has_failed) {
        return;
    }
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    fail(edit->problem, "%s. Restore a backup, or give --accept-loss", buffer_text(&cause));
    edit->has_failed = true;
    buffer_free(&cause);
}
