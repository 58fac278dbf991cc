#include "api/write_things.h"

#include "api/writing.h"
#include "catalog/faults.h"

#include <openssl/evp.h>

bool sections_next(Reader *sections, int type, Section *section) {
    while (sections->rest.size) {
        Reader at_start = *sections;
        if (wire_skip(sections) == type) {
            Reason reason = wire_get(&at_start, section);
            REQUIRE(reason == REASON_OK);
            return true;
        }
    }
    return false;
}

void write_details(Buffer *out, Packed tags, Slice data, Slice bound_to) {
    if (tags.count) {
        put_object(out, "tags");
        for (WireTag tag; wire_unpack(&tags, FIELD_TAGS, &tag);) {
            char name[TAG_NAME_BYTES_MAX + 1];
            slice_copy_text(tag.name, name, sizeof name);
            put_integer(out, name, tag.value);
        }
        end_object(out);
    }
    // A parser may round the numbers in the first, but it leaves a string alone.
    if (data.size) {
        put_json(out, "data", data);
        put_text(out, "data_text", data);
    }
    put_text_if_any(out, "bound_to", bound_to);
}

static void write_party(Buffer *out, const char *name, OwnerName party) {
    static const char *const KINDS[] = {[OWNER_PLAYER] = "player",
                                        [OWNER_CHEST] = "chest",
                                        [OWNER_MAILBOX] = "mailbox",
                                        [OWNER_ERASED] = "erased"};
    if (party.name.size == 0 || (size_t)party.kind >= COUNT_OF(KINDS)) {
        put_null(out, name);
        return;
    }
    put_object(out, name);
    put_text(out, KINDS[party.kind], party.name);
    end_object(out);
}

static void write_move(Buffer *out, const WireMoved *move) {
    put_object(out, NULL);
    put_text(out, "item", move->item);
    put_integer(out, "count", move->count);
    put_integer_if_any(out, "serial", move->serial);
    write_party(out, "from", move->from);
    write_party(out, "to", move->to);
    write_details(out, move->tags, move->data, move->bound_to);
    if (move->changed) {
        put_object(out, "was");
        put_integer_if_any(out, "serial",
                           move->changed & CHANGED_SERIAL ? move->was_serial : move->serial);
        write_details(out, move->changed & CHANGED_TAGS ? move->was_tags : move->tags,
                      move->changed & CHANGED_DATA ? move->was_data : move->data,
                      move->changed & CHANGED_BINDING ? move->was_bound_to : move->bound_to);
        end_object(out);
    }
    end_object(out);
}

void write_moves(Buffer *out, Slice sections) {
    put_array(out, "moves");
    Section section;
    for (Reader rest = reader_of(sections);
         rest.rest.size && !wire_get(&rest, &section) && section.type == SECTION_MOVED;) {
        write_move(out, &section.moved);
    }
    end_array(out);
}

static const char *role_of(const WireRecord *record) {
    if (record->by_support) {
        return "support";
    }
    if (record->by_game) {
        return "game";
    }
    return record->by.size ? "player" : "server";
}

void write_records(Buffer *out, Slice sections) {
    Section section;
    for (Reader rest = reader_of(sections); sections_next(&rest, SECTION_RECORD, &section);) {
        const WireRecord *record = &section.record;
        put_object(out, NULL);
        put_integer(out, "number", record->number);
        put_integer(out, "unix_ms", record->unix_ms);
        put_text(out, "by", record->by);
        put_word(out, "role", role_of(record));
        put_text(out, "cause", record->cause);
        put_text_if_any(out, "key", record->key);
        put_text_if_any(out, "why", record->why);
        if (record->about.name.size) {
            write_party(out, "about", record->about);
        }
        put_text_if_any(out, "world", record->world);
        put_integer_if_any(out, "undone_by", record->undone_by);
        write_moves(out, rest.rest);
        end_object(out);
    }
}

// An aim or a note may be any bytes, and the text of those that are no UTF-8 is not exact.
static void write_bytes(Buffer *out, Slice bytes) {
    uint8_t encoded[(NOTE_BYTES_MAX + 2) / 3 * 4 + 1];
    int length = EVP_EncodeBlock(encoded, bytes.data, (int)bytes.size);
    put_text(out, "text", bytes);
    put_text(out, "base64", (Slice){encoded, (size_t)length});
}

static void write_made(Buffer *out, Packed list) {
    put_array(out, "made");
    for (WireMade made; wire_unpack(&list, FIELD_MADE, &made);) {
        put_object(out, NULL);
        put_text(out, "item", made.item);
        put_integer(out, "serial", made.serial);
        end_object(out);
    }
    end_array(out);
}

void write_amounts(Buffer *out, const char *name, Packed list) {
    put_object(out, name);
    for (WireTag amount; wire_unpack(&list, FIELD_AMOUNTS, &amount);) {
        char item[NAME_BYTES_MAX + 1];
        slice_copy_text(amount.name, item, sizeof item);
        put_integer(out, item, amount.value);
    }
    end_object(out);
}

static void write_price(Buffer *out, Packed list) {
    put_array(out, "price");
    for (WireTag part; wire_unpack(&list, FIELD_AMOUNTS, &part);) {
        put_object(out, NULL);
        put_text(out, "item", part.name);
        put_integer(out, "count", part.value);
        end_object(out);
    }
    end_array(out);
}

static void write_goods(Buffer *out, Packed list) {
    put_array(out, "goods");
    for (WireGoods goods; wire_unpack(&list, FIELD_GOODS, &goods);) {
        put_object(out, NULL);
        put_text(out, "item", goods.item);
        put_integer(out, "count", goods.count);
        put_integer_if_any(out, "serial", goods.serial);
        put_flag(out, "is_received", goods.is_received);
        put_flag(out, "is_inside", goods.is_inside);
        end_object(out);
    }
    end_array(out);
}

void write_event(Buffer *out, const WireEvent *event) {
    static const char *const KINDS[] = {
        [EVENT_USED] = "used",       [EVENT_DROPPED] = "dropped", [EVENT_EXPIRED] = "expired",
        [EVENT_EMPTIED] = "emptied", [EVENT_CRAFTED] = "crafted", [EVENT_NOTED] = "noted",
        [EVENT_LOST] = "lost",       [EVENT_BOUGHT] = "bought",   [EVENT_SOLD] = "sold",
        [EVENT_TRADED] = "traded",   [EVENT_ROLLED] = "rolled",
    };
    put_object(out, NULL);
    put_integer(out, "number", event->number);
    put_word(out, "kind", KINDS[(size_t)event->kind < COUNT_OF(KINDS) ? event->kind : EVENT_LOST]);
    put_text_if_any(out, "player", event->player);
    put_text_if_any(out, "chest", event->chest);
    put_text_if_any(out, "item", event->item);
    put_text_if_any(out, "recipe", event->recipe);
    put_integer_if_any(out, "count", event->count);
    put_integer_if_any(out, "serial", event->serial);
    write_details(out, event->tags, event->stack_data, event->bound_to);
    if (event->data.size) {
        put_json(out, "item_data", event->data);
    }
    if (event->container.size) {
        put_text(out, "container", event->container);
        put_integer(out, "slot", event->slot);
    }
    if (event->bytes.size) {
        write_bytes(out, event->bytes);
    }
    if (event->made.count) {
        write_made(out, event->made);
    }
    if (event->table.size) {
        put_text(out, "table", event->table);
        write_amounts(out, "rolled", event->rolled);
    }
    if (event->shop.size) {
        put_text(out, "shop", event->shop);
        write_price(out, event->price);
    }
    if (event->partner.size) {
        put_text(out, "partner", event->partner);
        write_goods(out, event->goods);
    }
    end_object(out);
}

void write_faults(Buffer *out, Slice lines) {
    put_array(out, "faults");
    for (Fault fault; faults_next(&lines, &fault);) {
        put_object(out, NULL);
        put_flag(out, "is_warning", fault.is_warning);
        put_text(out, "text", fault.text);
        end_object(out);
    }
    end_array(out);
}
