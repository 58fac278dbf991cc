// Makes up imports. Their entries lie in different slots, but need not suit the catalog.
#include "choices.h"
#include "editions.h"
#include "proto/digest.h"

static void invent_entry(ManifestEntry *entry, Random *random, bool is_chest, int index) {
    *entry = (ManifestEntry){MAIN, index};
    entry->lot.item = 1 + random_below(random, ITEMS - 1);
    entry->lot.count = one_in(random, 4) ? random_between(random, 2, 4) : 1;
    entry->lot.tags = one_in(random, 3) ? choose_tags(random) : entry->lot.tags;
    entry->lot.is_turned = one_in(random, 4);
    if (!is_chest && index < WORN_PLACES && one_in(random, 4)) {
        entry->rack = random_below(random, RACKS);
    }
    if (!is_chest && index < BELT_PLACES && one_in(random, 3)) {
        entry->lot.marks = index ? 1 << index : IN_HAND | 1;
    }
    if (entry->lot.item == CASE || entry->lot.item == SACK) {
        entry->inside = (Dose){ORE, random_below(random, 3)};
    }
}

static void invent(Manifest *manifest, Random *random, bool is_chest) {
    *manifest = (Manifest){.layout = NOBODY};
    manifest->is_cut_short = one_in(random, 10);
    manifest->is_plain = one_in(random, 4);
    manifest->entry_count = 1 + random_below(random, COUNT_OF(manifest->entries));
    for (int i = 0; i < manifest->entry_count; i++) {
        ManifestEntry *entry = &manifest->entries[i];
        invent_entry(entry, random, is_chest, i);
        if (manifest->is_plain) {
            *entry = (ManifestEntry){MAIN, i, {entry->lot.count, .item = entry->lot.item}};
        }
    }
    if (!manifest->is_plain && !is_chest && one_in(random, 2)) {
        manifest->layout = random_below(random, LAYOUTS);
    }
    if (!manifest->is_plain && one_in(random, 4)) {
        manifest->overflow = (Dose){ORE, 1};
    }
}

static void write_entry(Buffer *json, const ManifestEntry *entry) {
    const Lot *lot = &entry->lot;
    buffer_printf(json, "{\"container\":\"%s\",\"item\":\"%s\",\"count\":%" PRId64 ",",
                  RACK_KEYS[entry->rack], ITEM_KEYS[lot->item], lot->count);
    if (entry->rack == EQUIPMENT) {
        buffer_printf(json, "\"slot\":\"%s\",", WORN_KEYS[entry->slot]);
    } else {
        buffer_printf(json, "\"slot\":%d,", entry->slot);
    }
    write_tags(json, &lot->tags);
    buffer_printf(json, "%s%s", lot->is_turned ? "\"turned\":true," : "",
                  lot->marks & IN_HAND ? "\"in_hand\":true," : "");
    if (lot->marks) {
        buffer_printf(json, "\"belt\":[%d],", entry->slot);
    }
    if (entry->inside.count) {
        buffer_printf(
            json, "\"contents\":[{\"slot\":0,\"item\":\"%s\",\"count\":%" PRId64 ",\"tags\":{}}]",
            ITEM_KEYS[entry->inside.item], entry->inside.count);
    }
    end_list(json, "},");
}

static void write_manifest(Buffer *json, const Manifest *manifest) {
    buffer_printf(json, "{\"slots\":[");
    for (const ManifestEntry *entry = manifest->entries;
         entry < manifest->entries + manifest->entry_count; entry++) {
        if (manifest->is_plain) {
            buffer_printf(json, "{\"id\":\"%s\",\"count\":%" PRId64 "},",
                          ITEM_KEYS[entry->lot.item], entry->lot.count);
        } else {
            write_entry(json, entry);
        }
    }
    end_list(json, "],");
    if (manifest->layout != NOBODY) {
        buffer_printf(json, "\"layout\":\"%s\",", LAYOUT_KEYS[manifest->layout]);
    }
    if (manifest->overflow.count) {
        buffer_printf(json, "\"overflow\":[{\"item\":\"%s\",\"count\":%" PRId64 "}],",
                      ITEM_KEYS[manifest->overflow.item], manifest->overflow.count);
    }
    end_list(json, manifest->is_cut_short ? "" : "}");
}

CofferRequest imports_make_one(Actor *actor, CofferOwner owner) {
    Manifest manifest;
    invent(&manifest, &actor->world->random, owner.kind == COFFER_OWNER_CHEST);
    Buffer json = {0};
    write_manifest(&json, &manifest);
    trace("an import reads %s", buffer_text(&json));
    judge_learn_import(actor->world->judge, digest_short(buffer_slice(&json)), &manifest);
    CofferRequest request = coffer_import(actor->client, owner, buffer_text(&json), json.size);
    buffer_free(&json);
    return request;
}
