// Takes one of the server's updates apart, turning item ids into keys.
#include "proto/codec.h"
#include "records.h"

typedef struct {
    Update *update;
    const Edition *edition;
    const Caller *caller;
    Coverage *coverage;
    WirePlaceholder placeholders[(1 + SIGHTS_MAX) * ITEMS];
    size_t placeholder_count;
    size_t section_count;
} Reading;

static int item_of(const Reading *reading, int64_t id) {
    for (size_t i = reading->placeholder_count; i-- > 0;) {
        if (reading->placeholders[i].item == id) {
            return item_keyed(reading->placeholders[i].key);
        }
    }
    int item = item_numbered(reading->edition, id);
    CHECK("snapshot", item != NO_ITEM, "no item has the id %" PRId64, id);
    return item;
}

static void read_placeholder(Reading *reading, const WirePlaceholder *placeholder) {
    CHECK("snapshot", !reading->edition->items[item_keyed(placeholder->key)].exists,
          "a placeholder stands for an item that exists");
    CHECK("snapshot",
          placeholder->bound == reading->edition->items[item_keyed(placeholder->key)].is_bound,
          "the placeholder of %.*s is wrong about being bound", SLICE_ARGS(placeholder->key));
    CHECK("protocol", reading->placeholder_count < COUNT_OF(reading->placeholders),
          "too many placeholders");
    reading->placeholders[reading->placeholder_count++] = *placeholder;
}

static Shown *next_shown(Update *update) {
    CHECK("protocol", update->shown_count <= SIGHTS_MAX, "too many inventories");
    update->attached += !update->has_snapshot;
    return &update->shown[update->shown_count++];
}

static void read_inventory(Update *update, const WireInventory *inventory) {
    Shown *shown = next_shown(update);
    shown->is_patched = false;
    bool is_mailbox = update->listed->count && !update->has_snapshot;
    shown->holder =
        holder_named(is_mailbox ? OWNER_PLAYER : inventory->owner.kind, inventory->owner.name);
    shown->is_watched = inventory->watched;
    shown->is_followed = inventory->followed;
    picture_start(&shown->picture, inventory->handle, inventory->revision, inventory->layout);
    shown->picture.selected = inventory->selected;
    shown->picture.own_name = own_name_of(inventory->own_name);
}

static void read_stacks(const Reading *reading, Picture *picture, WireContainer container,
                        int depth) {
    WireSerial serial;
    WireTraits traits;
    WireIdentity identity;
    WireAge age;
    bool has_age = wire_unpack(&container.ages, FIELD_AGES, &age);
    bool has_serial = wire_unpack(&container.serials, FIELD_SERIALS, &serial);
    bool has_traits = wire_unpack(&container.traits, FIELD_TRAITS, &traits);
    bool has_identity = wire_unpack(&container.identities, FIELD_IDENTITIES, &identity);
    for (WireStack stack; wire_unpack(&container.stacks, FIELD_STACKS, &stack);) {
        Line line = {.count = stack.count,
                     .item = item_of(reading, stack.item),
                     .slot = (int)stack.slot,
                     .depth = depth};
        Reader contents = {0};
        if (has_serial && serial.slot == stack.slot) {
            line.serial = serial.serial;
            has_serial = wire_unpack(&container.serials, FIELD_SERIALS, &serial);
        }
        if (has_traits && traits.slot == stack.slot) {
            line.is_turned = traits.turned;
            line.marks = (int)(traits.belt | traits.in_hand * IN_HAND);
            line.tags = tag_values_of(traits.tags);
            contents = reader_of(traits.contents);
            has_traits = wire_unpack(&container.traits, FIELD_TRAITS, &traits);
        }
        if (has_identity && identity.slot == stack.slot) {
            line.data = data_spelt(identity.data);
            line.bound_to = own_name_of(identity.bound_to);
            has_identity = wire_unpack(&container.identities, FIELD_IDENTITIES, &identity);
        }
        if (has_age && age.slot == stack.slot) {
            line.age = (LotAge){age.time_ms, (int)age.slowing};
            has_age = wire_unpack(&container.ages, FIELD_AGES, &age);
        }
        picture_add(picture, line);
        if (contents.rest.size) {
            Section inside;
            CHECK("protocol",
                  wire_get(&contents, &inside) == REASON_OK && inside.type == SECTION_CONTAINER,
                  "a bag's contents are malformed");
            read_stacks(reading, picture, inside.container, depth + 1);
        }
    }
    CHECK("protocol", !has_serial && !has_traits && !has_identity && !has_age,
          "a serial, traits, data or an age belong to no stack");
}

static void read_container(const Reading *reading, const WireContainer *container) {
    const Update *update = reading->update;
    CHECK("protocol", update->shown_count, "a container belongs to no inventory");
    Picture *picture = &update->shown[update->shown_count - 1].picture;
    picture_add(picture,
                (Line){container->key, container->capacity, .is_locked = container->locked});
    read_stacks(reading, picture, *container, 0);
}

static void read_patch(const Reading *reading, const WirePatch *patch) {
    const Update *update = reading->update;
    CHECK("protocol", update->shown_count && update->shown[update->shown_count - 1].is_patched,
          "a patch belongs to no changes");
    Picture stacks;
    stacks.count = 0;
    read_stacks(reading, &stacks,
                (WireContainer){.stacks = patch->stacks,
                                .serials = patch->serials,
                                .traits = patch->traits,
                                .identities = patch->identities,
                                .ages = patch->ages},
                0);
    patches_apply(&update->shown[update->shown_count - 1].picture, reading->edition, patch,
                  &stacks);
    reading->coverage->seen[SEEN_PATCH]++;
}

static void read_entry(Update *update, const WireEntry *entry) {
    CHECK("answer", update->entry_count < PAGE_ENTRIES, "a page is too long");
    update->entries[update->entry_count++] = *entry;
    char name[NAME_BYTES_MAX + 1];
    slice_copy_text(entry->name, name, sizeof name);
    char container[NAME_BYTES_MAX + 1];
    slice_copy_text(entry->container, container, sizeof container);
    update->attachments = fingerprint_entry(
        update->attachments,
        &(CofferEntry){name, entry->seconds, entry->is_public, entry->with_session, entry->value,
                       .verbs = entry->verbs, container, entry->quota, entry->period});
}

static void read_born(Update *update, const WireBorn *born) {
    CHECK("protocol", update->has_answer && !update->born.size && !update->is_repeated,
          "a birth is out of place");
    update->born = born->player;
}

static void read_step(Update *update, const WireStep *step) {
    CHECK("answer", update->step_count < STEPS_MAX, "a batch is answered with too many steps");
    CHECK("protocol", !update->born.size, "a step follows a birth");
    update->steps[update->step_count++] = *step;
    update->attachments = fingerprint_entry(
        update->attachments, &(CofferEntry){.value = step->value, .leftover = step->leftover});
}

static void read_flags(Update *update, Packed names) {
    CHECK("protocol", !update->has_flags, "a message lists the flags twice");
    update->has_flags = true;
    for (WireName flag; wire_unpack(&names, FIELD_NAMES, &flag);) {
        update->flags += 1 << key_index(FLAG_NAMES, FLAGS, flag.name);
    }
}

// A line for the slot, with its number as the count, comes before the stack.
static void read_offered(Update *update, const WireOffered *offered) {
    Picture *offers = &update->offers[offered->container.size == 0];
    Reader stack = reader_of(offered->stack);
    picture_add(offers, (Line){offered->container, offered->slot});
    size_t first = offers->count;
    picture_read_stack(offers, &stack, 0, 0);
    picture_read_ages(offers, first, offered->ages);
    CHECK("protocol", update->trade.handle && !stack.failed && !stack.rest.size,
          "an offer is malformed");
}

static void read_moved(Update *update, const Section *section) {
    Line units = line_of_moved(&section->moved, false);
    Line was = line_of_moved(&section->moved, true);
    update->attachments =
        fingerprint_change(fingerprint_section(update->attachments, section), &was, &units);
    LIST_ADD(*update->listed, *section);
}

static void read_economy(Update *update, const Section *section) {
    switch (section->type) {
    case SECTION_ASKED:
    case SECTION_MAILED:
        update->notices = fingerprint_section(update->notices, section);
        break;
    case SECTION_TRADE:
        update->trade = section->trade;
        break;
    case SECTION_OFFERED:
        read_offered(update, &section->offered);
        break;
    case SECTION_MOVED:
        read_moved(update, section);
        break;
    case SECTION_LETTER:
    case SECTION_RECORD:
    case SECTION_FLOW:
        update->attachments = fingerprint_section(update->attachments, section);
        LIST_ADD(*update->listed, *section);
        break;
    case SECTION_MORE:
        LIST_ADD(*update->listed, *section);
        break;
    default:
        report_broken("protocol", "an update holds a section of type %d", section->type);
    }
}

// Returns false for a section that is no part of an inventory.
static bool read_inventory_part(Reading *reading, const Section *section) {
    Update *update = reading->update;
    switch (section->type) {
    case SECTION_INVENTORY:
        read_inventory(update, &section->inventory);
        break;
    case SECTION_PLACEHOLDER:
        read_placeholder(reading, &section->placeholder);
        break;
    case SECTION_CONTAINER:
        read_container(reading, &section->container);
        break;
    case SECTION_CHANGES:
        patches_begin(next_shown(update), reading->caller, &section->changes);
        break;
    case SECTION_PATCH:
        read_patch(reading, &section->patch);
        break;
    case SECTION_ORDER:
        CHECK("protocol", update->shown_count, "an order belongs to no inventory");
        picture_add_order(&update->shown[update->shown_count - 1].picture, section->order);
        break;
    default:
        return false;
    }
    return true;
}

static void read_section(Reading *reading, const Section *section) {
    Update *update = reading->update;
    switch (section->type) {
    case SECTION_ANSWER:
        CHECK("protocol", update->answers->count == reading->section_count,
              "an answer is not at the start of its message");
        update->has_answer = true;
        update->answer = section->answer;
        LIST_ADD(*update->answers, section->answer);
        break;
    case SECTION_ENTRY:
        read_entry(update, &section->entry);
        break;
    case SECTION_STEP:
        read_step(update, &section->step);
        break;
    case SECTION_ROLLED:
        update->rolled = section->rolled.items;
        break;
    case SECTION_REPEATED:
        update->is_repeated = true;
        break;
    case SECTION_BORN:
        read_born(update, &section->born);
        break;
    case SECTION_DETAIL:
        update->detail = section->detail.text;
        break;
    case SECTION_SNAPSHOT:
        CHECK("protocol", !update->has_snapshot, "a message holds two snapshots");
        update->has_snapshot = true;
        update->snapshot = section->snapshot;
        break;
    case SECTION_CLOSED:
        CHECK("protocol", update->closed_count < SIGHTS_MAX, "too many chests are closed");
        update->closed[update->closed_count++] = section->closed;
        break;
    case SECTION_RETAGGED:
        CHECK("told", update->retagged_count < STEPS_MAX, "one message tells of too many tags");
        update->retagged[update->retagged_count++] = section->retagged;
        break;
    case SECTION_CLOCK:
        update->has_clock = true;
        update->clock = section->clock;
        break;
    case SECTION_PERMIT:
        permits_read(update, &section->permit);
        break;
    case SECTION_FLAGS:
        read_flags(update, section->flags.names);
        break;
    default:
        if (!read_inventory_part(reading, section)) {
            read_economy(update, section);
        }
    }
}

void update_read(Update *update, Judge *judge, const Caller *caller, Slice message) {
    *update =
        (Update){&judge->answers,          .shown = judge->shown,     .entries = judge->entries,
                 .listed = &judge->listed, .permits = judge->permits, .offers = judge->offers};
    judge->listed.count = judge->offers[0].count = judge->offers[1].count = 0;
    judge->answers.count = 0;
    Reading reading;
    reading.update = update;
    reading.edition = judge->model.edition;
    reading.caller = caller;
    reading.coverage = judge->coverage;
    reading.placeholder_count = reading.section_count = 0;
    for (Reader reader = reader_of(message); reader.rest.size; reading.section_count++) {
        Section section;
        CHECK("protocol", wire_get(&reader, &section) == REASON_OK, "an update is malformed");
        read_section(&reading, &section);
    }
}
