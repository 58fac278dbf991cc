// What happens in each recording. The subject is ann, or the game's zone.
#include "edits.h"
#include "proto/digest.h"
#include "recording.h"

enum { QUIET_FRAMES = 30 };

static CofferTarget anns(const char *container, int64_t slot) {
    return coffer_by_slot(coffer_player("ann"), container, slot);
}

static void give(Recording *recording, const char *player, const char *item, int64_t count) {
    coffer_add(recording->game, coffer_player(player), item, count);
    record_settle(recording);
}

// She is in, has 10 wood in main:0, and hears cues.
static void begin(Recording *recording) {
    record_settle(recording);
    give(recording, "ann", "wood", 10);
    record_frames(recording, QUIET_FRAMES);
}

static CofferClient *invite(Recording *recording, const char *name) {
    CofferClient *client = memory_world_invite(recording->world, name, COFFER_PLAYER)->client;
    record_settle(recording);
    return client;
}

static void open_box(Recording *recording) {
    coffer_create_chest(recording->game, "box", NULL, 4, true);
    coffer_add(recording->game, coffer_chest("box"), "potion", 3);
    record_settle(recording);
    record_call(recording, "open box");
}

static void tell_clicks(Recording *recording) {
    record_frames(recording, QUIET_FRAMES - 1);
    give(recording, "ann", "wood", 10);
    record_frames(recording, 1);
    give(recording, "ann", "helmet", 1);
    record_call(recording, "right_click own main:0");
    record_call(recording, "click own main:5");
    record_call(recording, "move own main:1 own equipment:1");
    record_call(recording, "move own main:0 own equipment:0");
    record_call(recording, "craft planks 2");
    record_call(recording, "craft bench 1");
    coffer_allow_flag(recording->game, "anvil", "ann", 0);
    record_settle(recording);
    record_call(recording, "craft bench 1");
    coffer_revoke_flag(recording->game, "anvil", "ann");
    record_settle(recording);
    record_call(recording, "verify");
}

static void tell_chests(Recording *recording) {
    begin(recording);
    record_call(recording, "open nowhere");
    open_box(recording);
    record_call(recording, "move own main:0 open:box main:1");
    CofferClient *bob = invite(recording, "bob");
    coffer_open(bob, "box");
    record_settle(recording);
    coffer_right_click(bob, coffer_slot(coffer_find_chest(bob, "box"), NULL, 1));
    record_settle(recording);
    record_call(recording, "move open:box main:0 own main:3");
    coffer_show(recording->game, coffer_player("bob"), "ann");
    coffer_set_slot(recording->game, coffer_player("bob"), "equipment", 1, "helmet", 1);
    record_settle(recording);
    record_call(recording, "verify");
    coffer_hide(recording->game, coffer_player("bob"), "ann");
    record_settle(recording);
    record_call(recording, "close open:box");
    record_call(recording, "open box");
    coffer_destroy_chest(recording->game, "box", true);
}

static void tell_details(Recording *recording) {
    CofferClient *game = recording->game;
    begin(recording);
    coffer_set_layout(game, "ann", "survival");
    coffer_with_data(game, "{\"name\": \"Éclair ⚔\", \"id\": 12345678901234567890}");
    coffer_set_slot(game, coffer_player("ann"), "main", 4, "épée", 1);
    coffer_set_slot(game, coffer_player("ann"), "main", 2, "pouch", 1);
    record_settle(recording);
    record_call(recording, "move own main:2 own bags:0");
    record_call(recording, "move own main:0 own bags/back:2");
    record_call(recording, "belt 1 own main:4");
    coffer_bind(game, anns("main", 4), NULL);
    coffer_set_tag(game, anns("main", 4), "edge", 2);
    coffer_allow_bank(game, "stash", "ann", 0);
    record_settle(recording);
    record_call(recording, "move own bags:0 own stash:3");
    record_call(recording, "verify");
    coffer_change_tag(game, anns("main", 4), "wear", -9);
}

static void tell_drift(Recording *recording) {
    begin(recording);
    recording->edit = edit_checksums;
    give(recording, "ann", "potion", 2);
    recording->edit = edit_bases;
    record_call(recording, "move own main:0 own main:7");
    recording->edit = NULL;
    record_call(recording, "verify");
}

// Requests pile up while she is cut off, so that the server finds them together.
static void tell_merges(Recording *recording) {
    begin(recording);
    recording->subject->is_cut_off = true;
    record_call(recording, "craft planks 1");
    record_call(recording, "craft bench 1");
    record_call(recording, "click own main:0");
    recording->subject->is_cut_off = false;
}

static void tell_resuming(Recording *recording) {
    begin(recording);
    open_box(recording);
    recording->edit = edit_away;
    record_call(recording, "craft planks 1");
    recording->edit = NULL;
    recording->subject->is_cut_off = true;
    record_call(recording, "craft planks 2");
    guest_lose_link(recording->subject);
    give(recording, "ann", "potion", 1);
    record_return(recording);

    recording->alters_next = true;
    give(recording, "ann", "potion", 1);
    record_return(recording);

    recording->edit = edit_to_shutdown;
    give(recording, "ann", "potion", 1);
    recording->edit = NULL;
    record_return(recording);

    recording->edit = edit_away;
    record_call(recording, "click own main:0");
    recording->edit = NULL;
    invite(recording, "ann");
}

// Enough items for three parts, with names of three bytes a character for a part to end inside.
static Catalog *long_catalog(void) {
    enum { ITEMS = 250, CHARACTERS = 200 };
    Buffer items = {0};
    buffer_printf(&items, "\"items\": [");
    for (int i = 0; i < ITEMS; i++) {
        buffer_printf(&items, "{\"key\": \"gem%d\", \"description\": \"", i);
        for (int j = 0; j < CHARACTERS; j++) {
            buffer_printf(&items, "宝");
        }
        buffer_printf(&items, "\"},");
    }
    Catalog *catalog = suite_catalog("\"items\": [", buffer_text(&items));
    buffer_free(&items);
    bool is_continuation_byte = (catalog->published.data[CATALOG_PART_BYTES] & 0xc0) == 0x80;
    REQUIRE(is_continuation_byte);
    return catalog;
}

static void tell_catalogs(Recording *recording) {
    begin(recording);
    give(recording, "ann", "gem249", 1);
    open_box(recording);
    memory_world_reload(recording->world,
                        suite_catalog("\"potion\"", "\"elixir\", \"was\": [\"potion\"]"));
    record_call(recording, "craft planks 1");
    record_call(recording, "verify");
}

static void tell_trade(Recording *recording) {
    begin(recording);
    CofferClient *bob = invite(recording, "bob");
    coffer_with_data(recording->game, "[1]");
    give(recording, "bob", "épée", 1);
    coffer_ask_trade(bob, "ann");
    record_settle(recording);
    record_call(recording, "trade_ask bob");
    record_call(recording, "trade_offer own main:0 4");
    coffer_offer_trade(bob, coffer_main(0), 1);
    record_settle(recording);
    coffer_accept_trade(bob, coffer_trade(bob)->revision);
    record_settle(recording);
    record_call(recording, "trade_accept");
    coffer_mail_new(recording->game, "ann", "Welcome", "potion", 1);
}

static void tell_parts(Recording *recording) {
    begin(recording);
    recording->part_bytes = 50;
    open_box(recording);
    record_call(recording, "move open:box main:0 own main:1");
}

static void tell_time(Recording *recording) {
    enum { CRAFT_MS = 10000 * 1000 };
    CofferClient *game = recording->game;
    record_frames(recording, QUIET_FRAMES);
    give(recording, "ann", "rot", 3);
    give(recording, "ann", "meat", 2);
    record_call(recording, "craft char 2");
    coffer_create_chest(game, "bank", "larder", 0, false);
    coffer_set_slot(game, coffer_chest("bank"), "main", 0, "meat", 3);
    coffer_set_slot(game, coffer_chest("bank"), "freezer", 0, "meat", 1);
    coffer_set_slot(game, coffer_chest("bank"), "vault", 0, "gold", 7);
    coffer_allow_chest_only(game, "bank", "ann", COFFER_MAY_WITHDRAW, "main", 2, 60, 0);
    coffer_allow_chest_only(game, "bank", "ann", COFFER_MAY_VIEW, "freezer", 0, 0, 0);
    record_settle(recording);
    record_call(recording, "open bank");
    record_call(recording, "move open:bank main:0 own main:5");
    record_call(recording, "right_click open:bank main:0");
    record_call(recording, "click own main:1");
    record_call(recording, "verify");
    memory_world_wait(recording->world, CRAFT_MS);
    memory_world_wait(recording->world, CRAFT_MS);
    coffer_allow_chest(game, "bank", "ann", 0);
    record_settle(recording);
    record_call(recording, "verify");
}

static Catalog *future_catalog(void) {
    Catalog *catalog = suite_catalog(NULL, NULL);
    Buffer *text = &catalog->published;
    buffer_replace(text, "\"key\":\"wood\"", "\"key\":\"wood\",\"glows\":{\"after\":[600]}");
    buffer_replace(text, "\n],\n\"combines\":[",
                   ",\n{\"key\":\"crate\",\"fluids\":{\"tar\":8},\"outputs\":{\"bench\":1}}\n],\n"
                   "\"auctions\":[\n{\"key\":\"fair\",\"lots\":[]}\n],\n\"combines\":[");
    catalog->hash = digest_short(buffer_slice(text));
    return catalog;
}

static void tell_future(Recording *recording) {
    recording->edit = edit_into_future;
    begin(recording);
    give(recording, "ann", "potion", 1);
    open_box(recording);
    record_call(recording, "craft crate 1");
    record_call(recording, "verify");
    record_call(recording, "close open:box");
}

static void tell_old_server(Recording *recording) {
    recording->edit = edit_to_version_1;
}

static void tell_new_server(Recording *recording) {
    recording->edit = edit_to_version_3;
}

static void tell_game(Recording *recording) {
    record_settle(recording);
    record_call(recording, "listen quests");
    CofferClient *ann = invite(recording, "ann");
    record_call(recording, "follow ann");
    record_call(recording, "add ann potion 3");
    coffer_use(ann, coffer_main(0));
    record_settle(recording);
    recording->subject->is_cut_off = true;
    record_call(recording, "add ann wood 1");
    guest_lose_link(recording->subject);
    coffer_use(ann, coffer_main(0));
    record_settle(recording);
    record_return(recording);
    record_call(recording, "verify");
}

// clang-format off
const Story STORIES[] = {
    {"clicks", "Clicks, crafts, refusals, flags, and cues with their quiet frames", tell_clicks},
    {"chests", "A shared chest, and a watched player", tell_chests},
    {"details", "Tags, data, binding, bags, a belt and a bank", tell_details},
    {"clicks_as_changes", "As clicks, with changes in place of snapshots", tell_clicks,
     .updates = COFFER_CHANGES_ONLY},
    {"chests_as_changes", "As chests, with changes in place of snapshots", tell_chests,
     .updates = COFFER_CHANGES_ONLY},
    {"details_as_changes", "As details, with changes in place of snapshots", tell_details,
     .updates = COFFER_CHANGES_ONLY},
    {"drift", "Changes with a wrong checksum, and with a wrong base", tell_drift,
     .updates = COFFER_CHANGES_ONLY},
    {"merges", "Several answers that share a snapshot", tell_merges, .updates = COFFER_MERGED},
    {"resuming", "A lost link, an altered message, a shutdown, and a newer login", tell_resuming},
    {"catalogs", "A catalog in parts, and a reload that drops an item and renames one",
     tell_catalogs, .catalog = long_catalog},
    {"trade", "A trade, and a letter", tell_trade},
    {"parts", "Updates in parts", tell_parts},
    {"time", "The clock, ages, a queue with its held inputs, and a chest with a narrowed right",
     tell_time, .catalog = living_catalog},
    {"future", "All that a newer server may add", tell_future, .catalog = future_catalog},
    {"old_server", "A server of version 1", tell_old_server},
    {"new_server", "A server of version 3", tell_new_server},
    {"game", "The game follows and listens, through a lost link", tell_game, COFFER_GAME},
    {0},
};
// clang-format on
