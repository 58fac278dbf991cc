// Takes one of the server's updates apart, turning item ids into keys.
#include "codec.h"
#include "records.h"

typedef struct {
    Update *update;
    const Edition *edition;
    WirePlaceholder placeholders[SHOWN_MAX * ITEMS];
    size_t placeholder_count;
} Reading;

static Slice key_of(const Reading *reading, int64_t id) {
    for (size_t i = reading->placeholder_count; i-- > 0;) {
        if (reading->placeholders[i].item == id) {
            return reading->placeholders[i].key;
        }
    }
    int64_t item = item_numbered(reading->edition, id);
    CHECK("snapshot", item != NO_ITEM, "no item has the id %" PRId64, id);
    return slice_of(ITEM_KEYS[item]);
}

static void read_placeholder(Reading *reading, const WirePlaceholder *placeholder) {
    CHECK("snapshot", !reading->edition->items[item_keyed(placeholder->key)].exists,
          "a placeholder stands for an item that exists");
    CHECK("protocol", reading->placeholder_count < COUNT_OF(reading->placeholders),
          "too many placeholders");
    reading->placeholders[reading->placeholder_count++] = *placeholder;
}

static void read_inventory(Update *update, const WireInventory *inventory) {
    CHECK("protocol", update->shown_count < SHOWN_MAX, "too many inventories");
    Shown *shown = &update->shown[update->shown_count++];
    shown->kind = inventory->owner.kind;
    shown->name = inventory->owner.name;
    picture_start(&shown->picture, inventory->handle, inventory->revision);
    update->attached += !update->has_snapshot;
}

static void read_container(const Reading *reading, const WireContainer *container) {
    const Update *update = reading->update;
    CHECK("protocol", update->shown_count, "a container belongs to no inventory");
    Picture *picture = &update->shown[update->shown_count - 1].picture;
    picture_add(picture, (Line){container->key, .count = container->capacity});
    Reader list = reader_of(container->stacks.bytes);
    for (int64_t i = 0; i < container->stacks.count; i++) {
        WireStack stack = wire_unpack_stack(&list);
        picture_add(picture,
                    (Line){container->key, key_of(reading, stack.item), stack.slot, stack.count});
    }
}

static void read_section(Reading *reading, const Section *section) {
    Update *update = reading->update;
    switch (section->type) {
    case SECTION_ANSWER:
        update->has_answer = true;
        update->answer = section->answer;
        break;
    case SECTION_PLAYER:
        CHECK("answer", update->online_count < PLAYERS, "too many players are online");
        update->online[update->online_count++] = section->player.name;
        break;
    case SECTION_DETAIL:
        update->detail = section->detail.text;
        break;
    case SECTION_SNAPSHOT:
        CHECK("protocol", !update->has_snapshot, "a message holds two snapshots");
        update->has_snapshot = true;
        update->snapshot = section->snapshot;
        break;
    case SECTION_INVENTORY:
        read_inventory(update, &section->inventory);
        break;
    case SECTION_PLACEHOLDER:
        read_placeholder(reading, &section->placeholder);
        break;
    case SECTION_CONTAINER:
        read_container(reading, &section->container);
        break;
    case SECTION_CLOSED:
        CHECK("protocol", update->closed_count < OPEN_CHESTS_MAX, "too many chests are closed");
        update->closed[update->closed_count++] = section->closed;
        break;
    default:
        report_broken("protocol", "an update holds a section of type %d", section->type);
    }
}

void update_read(Update *update, const Edition *edition, Slice message) {
    Reading reading;
    reading.update = update;
    reading.edition = edition;
    reading.placeholder_count = 0;
    for (Reader reader = reader_of(message); reader.rest.size;) {
        Section section;
        CHECK("protocol", wire_get(&reader, &section) == REASON_OK, "an update is malformed");
        read_section(&reading, &section);
    }
}
