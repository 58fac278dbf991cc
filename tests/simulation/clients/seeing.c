// Draws what the library shows its game, to compare it with the model or with a prediction.
#include "actor.h"

#include <string.h>

// A prediction may fill a list's slots beyond those in use, so both pictures show this many.
enum { PREDICTED_LIST_SLOTS = 12 };

typedef enum { AS_CONFIRMED, AS_COMPARABLE, AS_PREDICTED } Look;

typedef struct {
    Picture *picture;
    CofferSlot pointers[BELT_PLACES + 1]; // the belt's, then the hand's
    bool is_watched;
    bool is_open_chest;
} Drawing;

const char *key_known_to(const CofferClient *client, int item) {
    const CofferItem *renamed = coffer_find_item(client, RENAMED_KEYS[item]);
    return renamed && !coffer_item_is_placeholder(renamed) ? RENAMED_KEYS[item] : ITEM_KEYS[item];
}

Line line_of_stack(CofferStack stack) {
    TagList tags;
    tags.count = 0;
    for (CofferTag tag; tags.count <= TAGS_MAX && (tag = coffer_tag_at(stack, tags.count)).name;) {
        tags.at[tags.count++] = (WireTag){slice_of(tag.name), tag.value};
    }
    return (Line){.count = stack.count,
                  .serial = stack.serial,
                  .item = stack.item ? item_keyed(slice_of(coffer_item_key(stack.item))) : NO_ITEM,
                  .is_turned = stack.is_turned,
                  .tags = tags_gather(&tags),
                  .data = data_spelt(slice_of(coffer_stack_data(stack))),
                  .bound_to = own_name_of(slice_of(coffer_stack_bound_to(stack)))};
}

static int marks_at(const Drawing *drawing, const char *container, int64_t index) {
    int marks = 0;
    for (int i = 0; container && !drawing->is_watched && i <= BELT_PLACES; i++) {
        CofferSlot slot = drawing->pointers[i];
        if (slot.index == index && strcmp(slot.container, container) == 0) {
            marks |= mark_of(i);
        }
    }
    return marks;
}

// `container` is NULL inside a closed bag.
static void draw_stack(Drawing *drawing, CofferStack stack, const char *container, int index,
                       int depth) {
    if (stack.item == NULL) {
        return;
    }
    Line line = line_of_stack(stack);
    line.spoils_at_ms = MAX_OF(coffer_spoils_at_ms(stack), 0);
    line.slot = index;
    line.depth = depth;
    line.pointed = marks_at(drawing, container, index);
    picture_add(drawing->picture, line);
    for (int i = 0; i < coffer_bag_length(stack); i++) {
        bool is_open = container && index < BAG_PLACES && strcmp(container, RACK_KEYS[BAGS]) == 0;
        draw_stack(drawing, coffer_bag_stack(stack, i), is_open ? OPEN_BAG_KEYS[index] : NULL, i,
                   depth + 1);
    }
}

static void draw(Drawing *drawing, CofferClient *client, int64_t handle, Look look) {
    const CofferInventory *inventory = coffer_inventory(client, handle);
    bool predicts_belt = look == AS_PREDICTED && handle == COFFER_OWN;
    for (int i = 0; i < BELT_PLACES; i++) {
        drawing->pointers[i] =
            predicts_belt ? coffer_predicted_belt(client, i) : coffer_belt(inventory, i);
    }
    drawing->pointers[BELT_PLACES] =
        predicts_belt ? coffer_predicted_hand(client) : coffer_hand(inventory);
    picture_start(drawing->picture, handle, coffer_inventory_revision(inventory),
                  slice_of(coffer_inventory_layout(inventory)));
    drawing->picture->own_name = own_name_of(slice_of(coffer_inventory_own_name(inventory)));
    if (!drawing->is_watched && coffer_hotbar_length(inventory)) {
        drawing->picture->selected = drawing->pointers[BELT_PLACES].index;
    }
    CofferOrder order;
    for (size_t i = 0; (order = coffer_order(inventory, i)).recipe; i++) {
        picture_add_order(drawing->picture,
                          (WireOrder){order.number, slice_of(order.recipe), order.times,
                                      order.begins_ms, order.ends_ms, order.is_waiting});
    }
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(inventory, c)); c++) {
        const char *key = coffer_container_key(container);
        // Where an order holds its inputs is not predicted.
        if (strchr(key, '/') || (look != AS_CONFIRMED && *key == '@')) {
            continue;
        }
        // A hidden container looks empty, and any stack in it would still be drawn.
        if (!drawing->is_open_chest || coffer_permit(client, handle, key).verbs) {
            picture_add(drawing->picture,
                        (Line){slice_of(key), coffer_container_capacity(container),
                               .is_locked = coffer_container_is_locked(container)});
        }
        bool is_cut = look != AS_CONFIRMED && coffer_container_shape(container) == COFFER_LIST;
        int64_t length = is_cut ? PREDICTED_LIST_SLOTS : coffer_container_length(container);
        for (int i = 0; i < length; i++) {
            draw_stack(drawing,
                       look == AS_PREDICTED ? coffer_predicted(client, coffer_slot(handle, key, i))
                                            : coffer_container_stack(container, i),
                       key, i, 0);
        }
    }
}

void draw_followed(CofferClient *client, int64_t handle, Picture *picture) {
    draw(&(Drawing){picture}, client, handle, AS_CONFIRMED);
}

static uint64_t sum_pictures(const Actor *actor, Look look,
                             uint64_t (*measure)(const Picture *picture)) {
    uint64_t sum = 0;
    Picture picture;
    Drawing drawing = {&picture};
    int64_t handle = actor->player == NOBODY ? -1 : COFFER_OWN;
    for (size_t next = 0; handle >= 0; handle = coffer_opened(actor->client, next++)) {
        drawing.is_open_chest = handle != COFFER_OWN;
        draw(&drawing, actor->client, handle, look);
        sum += measure(drawing.picture);
    }
    drawing = (Drawing){&picture, .is_watched = true};
    for (size_t i = 0; look == AS_CONFIRMED && (handle = coffer_shown(actor->client, i)) >= 0;
         i++) {
        draw(&drawing, actor->client, handle, look);
        sum += measure(drawing.picture);
    }
    return sum;
}

uint64_t watch_stacks(Actor *actor, bool predicted) {
    return sum_pictures(actor, predicted ? AS_PREDICTED : AS_COMPARABLE,
                        picture_stacks_fingerprint);
}

static uint64_t print_picture(const Picture *picture) {
    printf("the client holds %s\n", picture_text(picture));
    return 0;
}

static uint64_t sum_confirmed(const Actor *actor, const FollowedHolders *followed,
                              uint64_t (*measure)(const Picture *picture)) {
    uint64_t sum = sum_pictures(actor, AS_CONFIRMED, measure);
    Picture picture;
    Drawing drawing = {&picture};
    for (const FollowedHolder *each = followed->at; each < followed->at + followed->count; each++) {
        HolderName name = holder_name(each->holder);
        CofferOwner owner = {each->holder >= PLAYERS, name.text};
        CHECK("mirror",
              coffer_followed(actor->client, owner) ==
                  coffer_inventory(actor->client, each->handle),
              "%s is followed under another handle", name.text);
        draw(&drawing, actor->client, each->handle, AS_CONFIRMED);
        sum += measure(drawing.picture);
    }
    return sum;
}

static uint64_t measure_offers(const CofferClient *client, bool is_own) {
    Picture picture;
    Drawing drawing = {&picture};
    picture_start(drawing.picture, 0, 0, (Slice){0});
    CofferStack stack;
    for (size_t i = 0; (stack = (is_own ? coffer_own_offer : coffer_partner_offer)(client, i)).item;
         i++) {
        CofferSlot slot = is_own ? coffer_own_offer_slot(client, i) : (CofferSlot){0};
        picture_add(drawing.picture, (Line){slice_of(slot.container), slot.index});
        draw_stack(&drawing, stack, NULL, 0, 0);
    }
    return picture_fingerprint(drawing.picture);
}

static uint64_t measure_trade(const CofferClient *client) {
    const CofferTrade *trade = coffer_trade(client);
    if (trade == NULL) {
        return 0;
    }
    return fingerprint_trade(3 * measure_offers(client, true) + measure_offers(client, false),
                             &(WireTrade){0, trade->revision, slice_of(trade->partner),
                                          trade->has_accepted, trade->partner_has_accepted});
}

void watch_view(Actor *actor, const char *promise, const Expectation *expectation) {
    if (sum_confirmed(actor, &expectation->followed, picture_fingerprint) != expectation->view) {
        sum_confirmed(actor, &expectation->followed, print_picture);
        report_broken(promise, "link %" PRIu64 " does not hold the model's view", actor->peer.link);
    }
    CHECK(promise, measure_trade(actor->client) == expectation->trade,
          "link %" PRIu64 " is wrong about its trade", actor->peer.link);
    for (int flag = 0; flag < FLAGS; flag++) {
        CHECK(promise,
              coffer_has_flag(actor->client, FLAG_NAMES[flag]) == (expectation->flags >> flag & 1),
              "link %" PRIu64 " is wrong about the flag %s", actor->peer.link, FLAG_NAMES[flag]);
    }
}

int64_t units_in(const CofferInventory *inventory) {
    int64_t units = 0;
    const CofferContainer *container;
    for (size_t c = 0; (container = coffer_container(inventory, c)); c++) {
        for (int64_t i = 0, length = coffer_container_length(container); i < length; i++) {
            units += coffer_container_stack(container, i).count;
        }
    }
    return units;
}
