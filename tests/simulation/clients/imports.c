// Makes up imports, and imports exports again. Invented entries lie in different slots, but need
// not suit the catalog.
#include "choices.h"
#include "editions.h"
#include "proto/digest.h"

#include <stdlib.h>
#include <string.h>

enum { INVENTED_ENTRIES_MAX = 4 };

static void invent_identity(ManifestEntry *entry, Random *random) {
    entry->lot.data = one_in(random, 5) ? choose_data(random) : NO_DATA;
    entry->lot.bound_to = one_in(random, 15) ? choose_own_name(random) : NO_NAME;
    entry->stays_free = !entry->lot.bound_to && one_in(random, 4);
}

static void invent_entry(ManifestEntry *entry, Random *random, bool is_chest, int index) {
    *entry = (ManifestEntry){MAIN, index};
    entry->lot.item = 1 + random_below(random, ITEMS - 1);
    entry->lot.count = one_in(random, 4) ? random_between(random, 2, 4) : 1;
    entry->lot.tags = one_in(random, 3) ? choose_tags(random) : entry->lot.tags;
    entry->lot.is_turned = one_in(random, 4);
    invent_identity(entry, random);
    if (!is_chest && index < WORN_PLACES && one_in(random, 4)) {
        entry->rack = random_below(random, RACKS);
    }
    if (!is_chest && index < BELT_PLACES && one_in(random, 3)) {
        entry->lot.marks = index ? 1 << index : IN_HAND | 1;
    }
}

static void invent_contents(ManifestEntry *entry, Random *random) {
    *entry = (ManifestEntry){.lot = {1 + random_below(random, 2), .item = ORE}, .depth = 1};
    entry->lot.item = one_in(random, 3) ? BLOCK : ORE;
    invent_identity(entry, random);
}

static void invent(Manifest *manifest, Random *random, bool is_chest) {
    *manifest = (Manifest){.layout = NOBODY};
    manifest->is_cut_short = one_in(random, 10);
    manifest->is_plain = one_in(random, 4);
    for (int i = 0, count = 1 + random_below(random, INVENTED_ENTRIES_MAX); i < count; i++) {
        ManifestEntry *entry = &manifest->entries[manifest->entry_count++];
        invent_entry(entry, random, is_chest, i);
        if (manifest->is_plain) {
            *entry = (ManifestEntry){MAIN, i, {entry->lot.count, .item = entry->lot.item}};
        } else if ((entry->lot.item == CASE || entry->lot.item == SACK) && !one_in(random, 3)) {
            invent_contents(&manifest->entries[manifest->entry_count++], random);
        }
    }
    if (!manifest->is_plain && !is_chest && one_in(random, 2)) {
        manifest->layout = random_below(random, LAYOUTS);
    }
    if (!manifest->is_plain && one_in(random, 4)) {
        manifest->overflow = (Dose){ORE, 1};
    }
}

// Some have had their time, and some are fresher than new.
static void invent_ages(Manifest *manifest, Actor *actor) {
    static const int SLOWINGS[] = {0, 1, 1, 3, SLOWING_STOPPED};
    Random *random = &actor->world->random;
    for (int i = 0; i < manifest->entry_count; i++) {
        LotAge *age = &manifest->entries[i].lot.age;
        age->slowing = RANDOM_OF(random, SLOWINGS);
        int64_t from_ms =
            age->slowing == SLOWING_STOPPED ? 0 : MAX_OF(coffer_clock_ms(actor->client) - 1000, 0);
        age->time_ms = age->slowing ? from_ms + random_between(random, 1, 5000) : 0;
    }
}

// As an export from before a renaming has it, or as the client knows it.
static const char *choose_key(Actor *actor, int item) {
    return one_in(&actor->world->random, 2) ? ITEM_KEYS[item] : key_known_to(actor->client, item);
}

// Leaves the entry open.
static void write_entry(Buffer *json, const ManifestEntry *entry, const char *key) {
    const Lot *lot = &entry->lot;
    buffer_printf(json, "{\"item\":\"%s\",\"count\":%" PRId64 ",", key, lot->count);
    if (entry->depth == 0) {
        buffer_printf(json, "\"container\":\"%s\",", RACK_KEYS[entry->rack]);
    }
    if (entry->rack == EQUIPMENT) {
        buffer_printf(json, "\"slot\":\"%s\",", WORN_KEYS[entry->slot]);
    } else {
        buffer_printf(json, "\"slot\":%d,", entry->slot);
    }
    write_tags(json, "tags", &lot->tags);
    buffer_printf(json, "%s%s%s", lot->is_turned ? "\"turned\":true," : "",
                  lot->marks & IN_HAND ? "\"in_hand\":true," : "",
                  entry->stays_free ? "\"bound_to\":false," : "");
    if (lot->marks) {
        buffer_printf(json, "\"belt\":[%d],", entry->slot);
    }
    if (lot->age.slowing == SLOWING_STOPPED) {
        buffer_printf(json, "\"fresh_for_ms\":%" PRId64 ",", lot->age.time_ms);
    } else if (lot->age.slowing) {
        buffer_printf(json, "\"spoils_at_ms\":%" PRId64 ",\"slowing\":%d,", lot->age.time_ms,
                      lot->age.slowing);
    }
    if (lot->data) {
        buffer_printf(json, "\"data\": %s ,", text_of_data(lot->data));
    }
    if (lot->bound_to) {
        buffer_printf(json, "\"bound_to\":\"%s\",", own_name_text(lot->bound_to));
    }
}

static void write_manifest(Actor *actor, Buffer *json, const Manifest *manifest) {
    buffer_printf(json, "{\"slots\":[");
    const ManifestEntry *end = manifest->entries + manifest->entry_count;
    for (const ManifestEntry *entry = manifest->entries; entry < end; entry++) {
        const char *key = choose_key(actor, entry->lot.item);
        if (manifest->is_plain) {
            buffer_printf(json, "{\"id\":\"%s\",\"count\":%" PRId64 "},", key, entry->lot.count);
            continue;
        }
        write_entry(json, entry, key);
        if (entry + 1 < end && entry[1].depth) {
            buffer_printf(json, "\"contents\":[");
        } else {
            end_list(json, entry->depth ? "}]}," : "},");
        }
    }
    end_list(json, "],");
    if (manifest->layout != NOBODY) {
        buffer_printf(json, "\"layout\":\"%s\",", LAYOUT_KEYS[manifest->layout]);
    }
    if (manifest->overflow.count) {
        buffer_printf(json, "\"overflow\":[{\"item\":\"%s\",\"count\":%" PRId64 "}],",
                      choose_key(actor, manifest->overflow.item), manifest->overflow.count);
    }
    end_list(json, manifest->is_cut_short ? "" : "}");
}

static CofferRequest send_text(Actor *actor, CofferOwner owner, const char *text,
                               const Manifest *manifest) {
    trace("an import reads %s", text);
    judge_learn_import(actor->world->judge, digest_short(slice_of(text)), manifest);
    return coffer_import(actor->client, owner, text, strlen(text));
}

CofferRequest imports_make_one(Actor *actor, CofferOwner owner) {
    Manifest manifest;
    invent(&manifest, &actor->world->random, owner.kind == COFFER_OWNER_CHEST);
    if (actor->world->timed.spoils && !manifest.is_plain) {
        invent_ages(&manifest, actor);
    }
    Buffer json = {0};
    write_manifest(actor, &json, &manifest);
    CofferRequest request = send_text(actor, owner, buffer_text(&json), &manifest);
    buffer_free(&json);
    return request;
}

static ManifestEntry entry_for(const CofferClient *client, const CofferInventory *inventory,
                               int rack, const Line *line) {
    const CofferItem *item = coffer_find_item(client, key_known_to(client, line->item));
    ManifestEntry entry = {rack,
                           line->slot,
                           {line->count, .item = line->item,
                            .marks = coffer_hotbar_length(inventory) ? 0 : line->pointed,
                            .is_turned = line->is_turned, .tags = line->tags, .data = line->data,
                            .bound_to = line->bound_to,
                            .age = {line->spoils_at_ms, line->spoils_at_ms > 0}},
                           line->depth,
                           !line->bound_to && coffer_item_binds(item) != COFFER_BINDS_NEVER};
    if (rack == EQUIPMENT && line->depth == 0) {
        const char *name =
            coffer_slot_name(coffer_find_container(inventory, RACK_KEYS[EQUIPMENT]), line->slot);
        entry.slot = key_index(WORN_KEYS, WORN_PLACES, slice_of(name));
    }
    return entry;
}

// What the export must say, going by what the library shows. False if a manifest cannot say that.
static bool describe(CofferClient *client, int64_t handle, Manifest *manifest) {
    const CofferInventory *inventory = coffer_inventory(client, handle);
    Picture picture;
    draw_followed(client, handle, &picture);
    *manifest = (Manifest){.is_export = true, .layout = NOBODY};
    if (!coffer_inventory_is_chest(inventory)) {
        manifest->layout = key_index(LAYOUT_KEYS, LAYOUTS, picture.layout);
    }
    const Line *container = picture.lines;
    for (const Line *line = picture.lines; line < picture.lines + picture.count; line++) {
        if (line->item == NO_ITEM) {
            container = line;
        } else if ((line->depth == 0 && line->slot >= container->count) ||
                   manifest->entry_count == COUNT_OF(manifest->entries)) {
            return false;
        } else {
            manifest->entries[manifest->entry_count++] = entry_for(
                client, inventory, key_index(RACK_KEYS, RACKS, container->container), line);
        }
    }
    return true;
}

static int occurrences(const char *text, const char *word) {
    int count = 0;
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        count++;
    }
    return count;
}

// An export keeps what was on the belt or in hand under an earlier catalog, which the library does
// not show.
static bool has_unseen_marks(const char *text, const Manifest *manifest) {
    int marks = occurrences(text, "\"belt\"") + occurrences(text, "\"in_hand\"");
    for (int i = 0; i < manifest->entry_count; i++) {
        int shown = manifest->entries[i].lot.marks;
        marks -= ((shown & ON_BELT) != 0) + ((shown & IN_HAND) != 0);
    }
    return marks > 0;
}

// `absent` unless that member comes before the next entry, which may be NULL.
static int64_t number_in(const char *entry, const char *next, const char *member, int64_t absent) {
    const char *at = strstr(entry, member);
    return at && (!next || at < next) ? strtoll(strchr(at, ':') + 1, NULL, 10) : absent;
}

// The library shows no slowing, and no age of a stack that is stopped or whose item does not spoil.
// So those are taken from the export itself.
static void complete_ages(const char *text, Manifest *manifest) {
    manifest->clock_ms = number_in(text, NULL, "\"clock_ms\"", -1);
    manifest->has_clock = manifest->clock_ms >= 0;
    const char *entry = strstr(text, "\"item\"");
    for (int i = 0; entry && i < manifest->entry_count; i++) {
        const char *next = strstr(entry + 1, "\"item\"");
        LotAge *age = &manifest->entries[i].lot.age;
        int64_t kept_ms = number_in(entry, next, "\"fresh_for_ms\"", 0);
        age->time_ms = age->slowing ? age->time_ms : number_in(entry, next, "\"spoils_at_ms\"", 0);
        age->slowing = age->time_ms ? (int)number_in(entry, next, "\"slowing\"", 1) : 0;
        *age = kept_ms ? (LotAge){kept_ms, SLOWING_STOPPED} : *age;
        entry = next;
    }
}

CofferRequest imports_send_export(Actor *actor, int holder) {
    CofferClient *client = actor->client;
    for (int i = 0; i < FIRST_PILE; i++) {
        int next = (holder + i) % FIRST_PILE;
        CofferOwner owner = {next >= PLAYERS, HOLDER_NAMES[next]};
        const CofferInventory *inventory = coffer_followed(client, owner);
        int64_t handle = actor->follow_handles[next];
        Manifest manifest;
        if (!inventory || inventory != coffer_inventory(client, handle) ||
            !describe(client, handle, &manifest)) {
            continue;
        }
        const char *text = coffer_export(client, inventory);
        if (!has_unseen_marks(text, &manifest)) {
            complete_ages(text, &manifest);
            return send_text(actor, owner, text, &manifest);
        }
    }
    return imports_make_one(actor, coffer_player(HOLDER_NAMES[holder % FIRST_STRANGER]));
}
