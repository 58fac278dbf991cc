// Judges the lists of players, chests, rights and stocks.
#include "records.h"

#include <string.h>
#include <strings.h>

typedef struct {
    char name[24];
    int64_t ends_ms; // INT64_MAX for no end
    bool is_public;
    bool with_session;
    int64_t value;
    const char *container; // these two of a right to a chest
    const ChestRight *terms;
    // What has become of a pile since the list was made.
    bool is_gone;
    int64_t prolonged_ms;
} Row;

typedef struct {
    Slice prefix;
    Slice after;
    size_t count;
    Row rows[HOLDERS];
} Page;

static void start_page(Page *page, Slice prefix, Slice after) {
    page->prefix = prefix;
    page->after = after;
    page->count = 0;
}

static void add_row(Page *page, const char *kind, const char *name, Row row) {
    snprintf(row.name, sizeof row.name, "%s%s", kind, name);
    Slice start = slice_of(row.name);
    start.size = MIN_OF(start.size, page->prefix.size);
    if (slice_equal(start, page->prefix) && slice_compare(slice_of(row.name), page->after) > 0) {
        size_t at = page->count++;
        for (; at > 0 && strcmp(page->rows[at - 1].name, row.name) > 0; at--) {
            page->rows[at] = page->rows[at - 1];
        }
        page->rows[at] = row;
    }
}

static int64_t seconds_left(int64_t ends_ms, int64_t now_ms) {
    return ends_ms == INT64_MAX ? 0 : MAX_OF((ends_ms - now_ms + 999) / 1000, 1);
}

static bool has_terms(const WireEntry *entry, const Row *row) {
    ChestRight terms = row->terms ? *row->terms : (ChestRight){.verbs = MAY_ALL};
    return entry->verbs == (terms.verbs == MAY_ALL ? 0 : terms.verbs) &&
           slice_equal(entry->container, slice_of(row->container)) && entry->quota == terms.quota &&
           entry->period == terms.period;
}

// The time left may have been read at any instant between the two.
static bool is_sent(const Page *page, const Update *update, int64_t from_ms, int64_t until_ms) {
    bool is_same = update->entry_count == MIN_OF(page->count, PAGE_ENTRIES);
    for (size_t i = 0; is_same && i < update->entry_count; i++) {
        const WireEntry *entry = &update->entries[i];
        const Row *row = &page->rows[i];
        is_same =
            slice_is(entry->name, row->name) && entry->is_public == row->is_public &&
            entry->with_session == row->with_session && entry->value == row->value &&
            has_terms(entry, row) &&
            entry->seconds <= seconds_left(MAX_OF(row->ends_ms, row->prolonged_ms), from_ms) &&
            entry->seconds >= seconds_left(row->ends_ms, row->is_gone ? row->ends_ms : until_ms);
    }
    return is_same;
}

int64_t lists_check_online(const Judge *judge, Slice after, const Update *update) {
    Page page;
    start_page(&page, (Slice){0}, after);
    for (int player = 0; player < PLAYERS; player++) {
        if (caller_playing(judge, player)) {
            add_row(&page, "", HOLDER_NAMES[player], (Row){.ends_ms = INT64_MAX});
        }
    }
    CHECK("answer", is_sent(&page, update, 0, 0),
          "the list of players is not the %zu who are online", page.count);
    return 0;
}

// Takes the listings back by one transaction, and `undone` to where that begins in their history.
static void undo_change(const Judge *judge, Listing *listings, size_t *undone) {
    const Listing *former = NULL;
    while (former == NULL || !former->starts_change) {
        former = &judge->former_listings.at[--*undone];
        listings[former->holder] = *former;
    }
}

int64_t lists_check_chests(const Judge *judge, Bookmark turn, const WireChests *query,
                           const Update *update) {
    Listing listings[HOLDERS];
    memcpy(listings, judge->listings, sizeof listings);
    for (size_t undone = judge->former_listings.count;;) {
        Page page;
        start_page(&page, query->prefix, query->after);
        for (int chest = PLAYERS; chest < FIRST_PILE + judge->model.pile_count; chest++) {
            if (listings[chest].exists) {
                add_row(
                    &page, "", holder_name(chest).text,
                    (Row){.ends_ms = chest < FIRST_PILE ? INT64_MAX : listings[chest].expires_ms,
                          .is_public = listings[chest].is_public,
                          .is_gone = !judge->listings[chest].exists,
                          .prolonged_ms = judge->listings[chest].expires_ms});
            }
        }
        if (is_sent(&page, update, turn.clock_ms, judge->model.clock_ms)) {
            return page.count > PAGE_ENTRIES;
        }
        CHECK("answer", undone > turn.listings, "the chests were never as they are listed");
        undo_change(judge, listings, &undone);
    }
}

static int compare_players(int a, int b) {
    int order = strcmp(FOLDED_NAMES[a], FOLDED_NAMES[b]);
    return order ? order : strcmp(HOLDER_NAMES[a], HOLDER_NAMES[b]);
}

// The simulated prefixes are ASCII, and `after` is a player's name.
static bool is_asked_for(const WirePlayers *query, int player) {
    const char *prefix = (const char *)query->prefix.data;
    return (!query->prefix.size ||
            strncasecmp(FOLDED_NAMES[player], prefix, query->prefix.size) == 0) &&
           (!query->after.size ||
            compare_players(player, holder_named(OWNER_PLAYER, query->after)) > 0);
}

static void list_players(const Judge *judge, const Listing *listings, const WirePlayers *query,
                         Page *page) {
    start_page(page, (Slice){0}, (Slice){0});
    for (int player = 0; player < PLAYERS; player++) {
        if (!listings[player].exists || !is_asked_for(query, player)) {
            continue;
        }
        size_t place = 0;
        for (int other = 0; other < PLAYERS; other++) {
            place += listings[other].exists && is_asked_for(query, other) &&
                     compare_players(other, player) < 0;
        }
        Row *row = &page->rows[place];
        *row = (Row){.ends_ms = INT64_MAX, .value = caller_playing(judge, player) != NULL};
        snprintf(row->name, sizeof row->name, "%s", HOLDER_NAMES[player]);
        page->count++;
    }
}

int64_t lists_check_players(const Judge *judge, Bookmark turn, const WirePlayers *query,
                            const Update *update) {
    Listing listings[HOLDERS];
    memcpy(listings, judge->listings, sizeof listings);
    for (size_t undone = judge->former_listings.count;;) {
        Page page;
        list_players(judge, listings, query, &page);
        if (is_sent(&page, update, 0, 0)) {
            return 0;
        }
        CHECK("answer", undone > turn.listings, "the players were never as they are listed");
        undo_change(judge, listings, &undone);
    }
}

static void add_grant(Page *page, const Model *model, const char *kind, const char *name,
                      Grant grant) {
    if (grant_is_in_force(model, grant)) {
        add_row(page, kind, name, (Row){.ends_ms = grant.ends_ms, .with_session = grant.session});
    }
}

// The one for the whole chest comes first.
static void add_rights(Page *page, const Model *model, int chest, int grantee, const char *name) {
    if (chest >= FIRST_PILE && model->clock_ms >= model->holders[chest].expires_ms) {
        return;
    }
    for (int i = 0; i < SCOPES; i++) {
        int scope = i ? i - 1 : WHOLE_CHEST;
        const ChestRight *right = &model->holders[chest].rights[grantee][scope];
        if (grant_is_in_force(model, right->grant)) {
            add_row(page, "", name,
                    (Row){.ends_ms = right->grant.ends_ms,
                          .with_session = right->grant.session,
                          .container = i ? RACK_KEYS[scope] : NULL,
                          .terms = right});
        }
    }
}

void lists_check_group_rights(const Judge *judge, const WireGroupRights *query,
                              const Update *update) {
    const Model *model = &judge->model;
    int chest = holder_named(OWNER_CHEST, query->chest);
    Page page;
    start_page(&page, (Slice){0}, query->after);
    for (int group = 0; group < GROUPS; group++) {
        add_rights(&page, model, chest, PLAYERS + group, GROUP_NAMES[group]);
    }
    CHECK("rights", is_sent(&page, update, model->clock_ms, model->clock_ms),
          "the list is not the %zu rights of groups to %s", page.count, holder_name(chest).text);
}

int64_t lists_check_rights(const Judge *judge, const WireRights *query, const Update *update) {
    const Model *model = &judge->model;
    int index = holder_named(query->owner.kind, query->owner.name);
    const Holder *holder = &model->holders[index];
    Page page;
    start_page(&page, (Slice){0}, query->after);
    for (int player = 0; player < PLAYERS; player++) {
        add_rights(&page, model, index, player, HOLDER_NAMES[player]);
    }
    for (int group = 0; group < GROUPS; group++) {
        add_grant(&page, model, "group:", GROUP_NAMES[group], holder->groups[group]);
    }
    for (int rack = 0; rack < RACKS; rack++) {
        add_grant(&page, model, "bank:", RACK_KEYS[rack], holder->banks[rack]);
    }
    for (int flag = 0; flag < FLAGS; flag++) {
        add_grant(&page, model, "flag:", FLAG_NAMES[flag], holder->flags[flag]);
    }
    CHECK("rights", is_sent(&page, update, model->clock_ms, model->clock_ms),
          "the list is not the %zu rights of %s", page.count, holder_name(index).text);
    return 0;
}

int64_t lists_check_stocks(const Judge *judge, const WireStocks *query, const Update *update) {
    int shop = key_index(SHOP_KEYS, SHOPS, query->shop);
    Page page;
    start_page(&page, (Slice){0}, query->after);
    for (int item = 1; item < ITEMS; item++) {
        const OfferRule *offer = stocked_offer(judge->model.edition, shop, (int)query->buys, item);
        if (offer) {
            int64_t restock_ms = model_restock_ms(&judge->model, shop, (int)query->buys, item);
            judge->coverage->seen[SEEN_PERIOD_CHANGED] +=
                restock_ms != INT64_MAX &&
                (!offer->restock_seconds || restock_ms % (offer->restock_seconds * 1000));
            add_row(&page, "", item_key_in(judge->model.edition, item),
                    (Row){.ends_ms = restock_ms,
                          .value = model_stock(&judge->model, shop, (int)query->buys, item)});
        }
    }
    CHECK("answer", is_sent(&page, update, judge->model.clock_ms, judge->model.clock_ms),
          "the list is not the %zu stocks of %s", page.count, SHOP_KEYS[shop]);
    return 0;
}
