// Judges the game's events, the expiry of piles, and what a player hears of changed tags.
#include "proto/codec.h"
#include "records.h"

static int64_t next_event_for(const Judge *judge, const Caller *caller) {
    return MAX_OF(caller->next_event, judge->model.deleted_events + 1);
}

void happenings_note_listen(Judge *judge, Caller *caller, const WireListen *listen,
                            int64_t confirmed) {
    int64_t after = MIN_OF(listen->after, (int64_t)judge->model.events.count);
    caller->listens = true;
    caller->next_event = listen->consumer.size ? MAX_OF(confirmed, after) + 1 : 0;
}

void happenings_check_caught_up(const Judge *judge, const Caller *caller) {
    int64_t next = next_event_for(judge, caller);
    CHECK("events", !caller->next_event || next > (int64_t)judge->model.events.count,
          "a listener has not heard event %" PRId64, next);
}

// One tick may expire several piles, and tells of each before it turns to the next.
static bool expire_one(Judge *judge) {
    if (judge->next_expiry == judge->expiries.count || views_one_untold(judge)) {
        return false;
    }
    int pile = judge->expiries.at[judge->next_expiry++];
    CHECK("ground", model_may_expire(&judge->model, pile), "%s expires out of turn",
          holder_name(pile).text);
    trace("%s expires", holder_name(pile).text);
    model_expire(&judge->model, pile);
    views_note_changes(judge);
    histories_note(judge);
    return true;
}

static bool is_next(const Judge *judge, const Caller *caller, int64_t number) {
    return caller->next_event && number == next_event_for(judge, caller) &&
           number <= (int64_t)judge->model.events.count;
}

static bool names(Slice name, int holder) {
    return holder == NOBODY ? name.size == 0 : slice_is(name, holder_name(holder).text);
}

static bool has_names(const Judge *judge, const WireEvent *event, const Happening *due) {
    const Model *model = &judge->model;
    judge->coverage->seen[SEEN_ERASED_IN_EVENT] += slice_is(event->player, ERASED_NAME);
    return erasures_allow_name(judge, erasure_in_event(model, due->player, event->number),
                               event->player,
                               due->player == NOBODY ? NULL : HOLDER_NAMES[due->player]) &&
           erasures_allow_name(judge,
                               is_binding_erased_in_event(model, due->lot.bound_to, event->number),
                               event->bound_to, own_name_text(due->lot.bound_to));
}

// Returns a fingerprint of the list.
static uint64_t check_made(Judge *judge, const WireEvent *event, const Happening *due) {
    CHECK("events", event->made.count == (int64_t)(due->end_of_made - due->first_made),
          "event %" PRId64 " must list %zu new stacks", event->number,
          due->end_of_made - due->first_made);
    uint64_t hash = 0;
    Packed list = event->made;
    WireMade made;
    for (size_t i = due->first_made; wire_unpack(&list, FIELD_MADE, &made); i++) {
        MadeStack stack = judge->model.made_stacks.at[i];
        CHECK("events",
              item_keyed(made.item) == stack.item &&
                  made.serial == serial_expected(judge, stack.identity, made.serial),
              "event %" PRId64 " lists the wrong new stacks", event->number);
        hash = fingerprint_goods(hash, &(WireGoods){made.item, made.serial});
        judge->coverage->seen[SEEN_MADE_STACK]++;
    }
    return hash;
}

static uint64_t check_goods(Judge *judge, const WireEvent *event, const Happening *due) {
    bool is_trade = due->kind == EVENT_TRADED;
    Packed list = is_trade ? event->goods : event->price;
    CHECK("events",
          list.count == (int64_t)(due->end_of_goods - due->first_goods) &&
              list.count == event->goods.count + event->price.count,
          "event %" PRId64 " must list %zu goods", event->number,
          due->end_of_goods - due->first_goods);
    uint64_t hash = 0;
    for (size_t i = due->first_goods; i < due->end_of_goods; i++) {
        WireGoods sent = {0};
        WireTag part;
        if (is_trade) {
            wire_unpack(&list, FIELD_GOODS, &sent);
        } else if (wire_unpack(&list, FIELD_AMOUNTS, &part)) {
            sent = (WireGoods){part.name, part.value};
        }
        Goods goods = judge->model.goods.at[i];
        CHECK("events",
              item_keyed(sent.item) == goods.item && sent.count == goods.count &&
                  sent.serial == serial_expected(judge, goods.identity, sent.serial) &&
                  sent.is_received == goods.is_received && sent.is_inside == goods.is_inside,
              "event %" PRId64 " must list %" PRId64 " %s", event->number, goods.count,
              ITEM_KEYS[goods.item]);
        hash = fingerprint_goods(hash, &sent);
    }
    return hash;
}

static bool has_partner(const Judge *judge, const WireEvent *event, const Happening *due) {
    int partner = due->kind == EVENT_TRADED ? due->partner : NOBODY;
    judge->coverage->seen[SEEN_ERASED_PARTNER] += slice_is(event->partner, ERASED_NAME);
    return erasures_allow_name(judge, erasure_in_event(&judge->model, partner, event->number),
                               event->partner, partner == NOBODY ? NULL : HOLDER_NAMES[partner]);
}

// No event is lost.
static Situation situation_of(EventKind kind) {
    return (Situation)(SEEN_USED_EVENT + kind - (kind > EVENT_LOST));
}

Expectation happenings_check_event(Judge *judge, Caller *caller, const WireEvent *event) {
    const Model *model = &judge->model;
    while (!is_next(judge, caller, event->number)) {
        CHECK("events", expire_one(judge), "event %" PRId64 " is sent out of turn", event->number);
    }
    caller->next_event = event->number + 1;
    const Happening *due = &model->events.at[event->number - 1];
    TagValues tags = tag_values_of(event->tags);
    CHECK("events",
          event->kind == due->kind && has_names(judge, event, due) &&
              names(event->chest, due->pile) && item_keyed(event->item) == due->lot.item &&
              event->count == due->lot.count && tags_are_equal(&tags, &due->lot.tags) &&
              data_spelt(event->stack_data) == due->lot.data &&
              event->serial == serial_expected(judge, due->lot.identity, event->serial) &&
              slice_equal(event->container, slice_of(due->container)) && event->slot == due->slot &&
              slice_equal(event->recipe, slice_of(due->recipe)) && has_partner(judge, event, due) &&
              slice_equal(event->shop, slice_of(due->shop)) &&
              slice_is(event->table, LOOT_TABLE_KEYS[due->table]) &&
              rolls_are_listed(model, due->totals, event->rolled) &&
              bytes_digest(event->bytes) == due->bytes,
          "event %" PRId64 " is not the model's, of kind %d with %" PRId64 " %s", event->number,
          due->kind, due->lot.count, ITEM_KEYS[due->lot.item]);
    judge->coverage->seen[situation_of(due->kind)]++;
    judge->coverage->seen[SEEN_DATA_IN_EVENT] += due->lot.data != NO_DATA;
    SentEvent sent = {*due, own_name_of(event->player), check_made(judge, event, due)};
    sent.made += check_goods(judge, event, due);
    sent.partner_name = own_name_of(event->partner);
    sent.rolled = fingerprint_amounts(0, event->rolled);
    sent.happening.lot.bound_to = own_name_of(event->bound_to);
    return (Expectation){.event = event->number, .sent = sent};
}

void happenings_note_tags(Judge *judge) {
    LIST_EACH (i, judge->model.tag_news) {
        Caller *caller = caller_playing(judge, judge->model.tag_news.at[i].player);
        if (caller) {
            caller->retaggings[caller->retagging_count++] = judge->model.tag_news.at[i];
            caller->must_hear = true;
        }
    }
}

void happenings_check_tags(Judge *judge, Caller *caller, const Update *update) {
    CHECK("told", update->retagged_count == caller->retagging_count,
          "%s is told of %zu changed tags, not %zu", caller->claims.name, update->retagged_count,
          caller->retagging_count);
    for (size_t i = 0; i < caller->retagging_count; i++) {
        const TagNews *due = &caller->retaggings[i];
        const WireRetagged *told = &update->retagged[i];
        CHECK("told",
              item_keyed(told->item) == due->lot.item && slice_is(told->tag, TAG_KEYS[due->tag]) &&
                  told->value == due->value && told->broke == due->broke &&
                  told->serial == serial_expected(judge, due->lot.identity, told->serial),
              "%s is told wrongly of a changed tag", caller->claims.name);
        judge->coverage->seen[SEEN_BROKE] += due->broke;
    }
    caller->retagging_count = 0;
}

void happenings_expire_piles(Judge *judge) {
    while (expire_one(judge)) {
    }
}

// A pile may expire while its first snapshot still waits with the watcher's merged answers.
static bool closes_an_unseen_pile(const Judge *judge, const Caller *caller, const Update *update) {
    size_t unseen = 0;
    bool is_any_gone = false;
    for (size_t i = 0; i < update->closed_count; i++) {
        if (!map_get(&judge->handles, MAP_KEY(update->closed[i].handle))) {
            unseen++;
            is_any_gone |= update->closed[i].reason == REASON_NO_SUCH_CHEST;
        }
    }
    return is_any_gone && unseen > caller->unseen_closings;
}

static bool follows_an_expiry(const Judge *judge, const Caller *caller, const Update *update) {
    bool follows = update->answers->count > caller->answers_aside.count ||
                   closes_an_unseen_pile(judge, caller, update);
    for (size_t i = 0; i < update->closed_count; i++) {
        for (int s = 0; s < caller->asker.sight_count; s++) {
            follows |= update->closed[i].reason == REASON_NO_SUCH_CHEST &&
                       update->closed[i].handle == caller->asker.sights[s].handle;
        }
    }
    return follows;
}

void happenings_expire_for(Judge *judge, const Caller *caller, const Update *update) {
    while (follows_an_expiry(judge, caller, update) && expire_one(judge)) {
    }
}

void judge_final_ground(const Judge *judge) {
    for (int pile = FIRST_PILE; pile < FIRST_PILE + judge->model.pile_count; pile++) {
        bool is_long_due =
            judge->model.holders[pile].expires_ms < judge->model.clock_ms - EXPIRY_DELAY_MS;
        CHECK("ground", !is_long_due || !model_may_expire(&judge->model, pile), "%s never expires",
              holder_name(pile).text);
    }
}
