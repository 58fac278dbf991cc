// Hashes, by which what the server sent is compared with what a client makes of it.
#include "judge.h"

uint64_t fingerprint_number(uint64_t before, int64_t number) {
    uint64_t hash = (before ^ (uint64_t)number) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 29);
}

uint64_t fingerprint_text(uint64_t before, Slice text) {
    uint64_t digits = 0;
    for (size_t i = 0; i < text.size; i++) {
        digits = digits * 257 + text.data[i];
    }
    return fingerprint_number(before, (int64_t)digits);
}

uint64_t fingerprint_entry(uint64_t before, const CofferEntry *entry) {
    uint64_t hash = fingerprint_text(before + 1, slice_of(entry->name));
    hash =
        fingerprint_number(hash, 4 * entry->seconds + 2 * entry->is_public + entry->with_session);
    hash = fingerprint_text(fingerprint_number(hash, entry->verbs), slice_of(entry->container));
    hash = fingerprint_number(fingerprint_number(hash, entry->quota), entry->period);
    return fingerprint_number(fingerprint_number(hash, entry->value), entry->leftover);
}

uint64_t fingerprint_news(uint64_t before, const WireNews *news) {
    uint64_t hash = fingerprint_text(fingerprint_text(before + 1, news->player), news->chest);
    return fingerprint_number(hash, news->kind << 8 | news->reason);
}

static uint64_t add_party(uint64_t before, OwnerName party) {
    return fingerprint_number(fingerprint_text(before, party.name),
                              party.name.size ? party.kind : 0);
}

static uint64_t add_pair(uint64_t before, int64_t first, int64_t second) {
    return fingerprint_number(fingerprint_number(before, first), second);
}

uint64_t fingerprint_section(uint64_t before, const Section *section) {
    uint64_t hash = fingerprint_number(before + 1, section->type);
    const WireLetter *letter = &section->letter;
    const WireRecord *record = &section->record;
    const WireMoved *moved = &section->moved;
    switch (section->type) {
    case SECTION_LETTER:
        hash = fingerprint_text(fingerprint_text(hash, letter->sender), letter->text);
        hash = add_pair(hash, letter->seconds, letter->is_returned);
        return add_pair(hash, letter->number, letter->unix_ms);
    case SECTION_RECORD:
        hash = fingerprint_text(fingerprint_text(hash, record->by), record->cause);
        hash = add_pair(fingerprint_text(hash, record->key), record->by_game, record->undone_by);
        return add_pair(hash, record->number, record->unix_ms);
    case SECTION_MOVED:
        hash = fingerprint_text(add_party(add_party(hash, moved->from), moved->to), moved->item);
        return add_pair(hash, moved->serial, moved->count);
    case SECTION_FLOW:
        hash = fingerprint_text(fingerprint_text(hash, section->flow.item), section->flow.cause);
        return add_pair(hash, section->flow.made, section->flow.destroyed);
    default:
        return fingerprint_text(hash, section->type == SECTION_ASKED ? section->asked.player
                                                                     : section->mailed.sender);
    }
}

uint64_t fingerprint_change(uint64_t before, const Line *was, const Line *units) {
    uint64_t hash = add_pair(before, was->serial, units->serial);
    return fingerprint_traits(fingerprint_traits(hash, was), units);
}

uint64_t fingerprint_trade(uint64_t offers, const WireTrade *trade) {
    return add_pair(fingerprint_text(offers + 1, trade->partner), trade->revision,
                    2 * trade->has_accepted + trade->partner_has_accepted);
}

uint64_t fingerprint_goods(uint64_t before, const WireGoods *goods) {
    int64_t numbers[] = {item_keyed(goods->item), goods->count, goods->serial, goods->is_received,
                         goods->is_inside};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        before = fingerprint_number(before, numbers[i]);
    }
    return before;
}
