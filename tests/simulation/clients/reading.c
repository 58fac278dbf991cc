// Reads an answer's lists through the library, and turns them back into what the server sent.
#include "actor.h"
#include "proto/codec.h"

static OwnerName party_of(CofferOwner owner) {
    return (OwnerName){owner.kind, slice_of(owner.name)};
}

// Prefers the rare moves: those that split or change a stack, or destroy a full bag.
static void note_move(World *world, CofferRecordId id, const CofferMove *move) {
    if (move->was.serial && (move->was.serial != move->serial || one_in(&world->random, 8))) {
        world->latest_serial = move->was.serial;
    }
    bool stays = move->from.kind == move->to.kind &&
                 slice_equal(slice_of(move->from.name), slice_of(move->to.name));
    if (coffer_bag_length(move->units) || (stays && !world->notable_record.number)) {
        world->notable_record = id;
    }
}

static uint64_t add_records(uint64_t hash, World *world, const CofferEvent *answer) {
    const CofferRecord *record;
    for (size_t r = 0; (record = coffer_record(answer, r)); r++) {
        hash = fingerprint_section(hash, SECTION_OF(RECORD, record, record->id.number,
                                                    record->id.unix_ms, slice_of(record->by),
                                                    record->by_game, slice_of(record->cause),
                                                    slice_of(record->key), record->undone_by));
        const CofferMove *move;
        for (size_t m = 0; (move = coffer_record_move(answer, r, m)); m++) {
            hash = fingerprint_section(hash, SECTION_OF(MOVED, moved, party_of(move->from),
                                                        party_of(move->to), slice_of(move->item),
                                                        move->serial, move->count));
            Line was = line_of_stack(move->was);
            Line units = line_of_stack(move->units);
            hash = fingerprint_change(hash, &was, &units);
            if (record->id.number) {
                note_move(world, record->id, move);
            }
        }
        if (record->id.number) {
            world->latest_records[world->records_heard++ % COUNT_OF(world->latest_records)] =
                record->id;
        }
    }
    return hash;
}

static uint64_t add_letters(uint64_t hash, Actor *actor, const CofferEvent *answer) {
    const CofferLetter *letter;
    for (size_t i = 0; (letter = coffer_letter(answer, i)); i++) {
        hash =
            fingerprint_section(hash, SECTION_OF(LETTER, letter, letter->number, letter->unix_ms,
                                                 slice_of(letter->sender), slice_of(letter->text),
                                                 letter->seconds, letter->is_returned));
        char key[24];
        snprintf(key, sizeof key, "%" PRId64, letter->number);
        CHECK("mail",
              letter->stacks && slice_is(slice_of(coffer_container_key(letter->stacks)), key),
              "the library gives letter %s the wrong stacks", key);
        actor->letter =
            one_in(&actor->world->random, (int64_t)i + 1) ? letter->number : actor->letter;
    }
    return hash;
}

uint64_t reading_answer(Actor *actor, const CofferEvent *answer) {
    uint64_t hash = 0;
    for (size_t i = 0; coffer_entry(answer, i); i++) {
        hash = fingerprint_entry(hash, coffer_entry(answer, i));
    }
    const CofferFlow *flow;
    for (size_t i = 0; (flow = coffer_flow(answer, i)); i++) {
        hash = fingerprint_section(hash,
                                   SECTION_OF(FLOW, flow, slice_of(flow->item),
                                              slice_of(flow->cause), flow->made, flow->destroyed));
    }
    return add_letters(add_records(hash, actor->world, answer), actor, answer);
}

uint64_t reading_rolled(const CofferEvent *event) {
    uint64_t hash = 0;
    const CofferAmount *amount;
    for (size_t i = 0; (amount = coffer_rolled(event, i)); i++) {
        hash = fingerprint_amount(hash, (Dose){item_keyed(slice_of(amount->item)), amount->count});
    }
    return hash;
}
