#include "history/shown_records.h"

bool party_is(OwnerName party, OwnerName wanted) {
    return slice_equal(wanted.name, party.name) &&
           (wanted.kind == party.kind ||
            (wanted.kind == OWNER_PLAYER && party.kind == OWNER_MAILBOX));
}

bool record_concerns(const SavedRecord *record, OwnerName owner) {
    REQUIRE(owner.name.size > 0);
    WireMoved move;
    for (Reader moves = reader_of(record->moves); record_next_move(&moves, &move);) {
        if (party_is(move.from, owner) || party_is(move.to, owner)) {
            return true;
        }
    }
    return party_is(record->head.about, owner);
}

void record_put_shown(Buffer *out, const SavedRecord *record) {
    Reader moves = reader_of(record->moves);
    size_t sent = 0;
    for (int i = 0; i < RECORD_MOVES_MAX && record_next_move(&moves, &(WireMoved){0}) &&
                    record->moves.size - moves.rest.size <= RECORD_SIZE_MAX;
         i++) {
        sent = record->moves.size - moves.rest.size;
    }
    wire_put(out, &(Section){.type = SECTION_RECORD, .record = record->head});
    buffer_append(out, (Slice){record->moves.data, sent});
}

void record_put_present(Buffer *out, const Catalog *catalog, Section section) {
    if (section.type == SECTION_MOVED) {
        section.moved.item = catalog_present_key(catalog, section.moved.item);
    }
    wire_put(out, &section);
}
