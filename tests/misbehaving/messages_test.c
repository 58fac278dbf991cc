// Messages after the login that are too long, repeated or altered, and request ids that are
// misused.
#include "arena.h"

#include <string.h>

enum { FIRST_WOOD = 99, GUARDS = 9 };

typedef struct {
    RawClient game;
    RawClient player;
} Cast;

// The player holds all the wood there is, so its supply shows how many discards have run.
static Cast enter(const Arena *arena) {
    Cast cast = {.game = arena_game(arena)};
    assert_int_equal(raw_ask(&cast.game, raw_add("mallory", WOOD, FIRST_WOOD)).reason, COFFER_OK);
    cast.player = arena_player(arena, "mallory");
    return cast;
}

static void leave(Cast *cast, uint64_t discarded) {
    assert_int_equal(raw_ask(&cast->game, raw_recount("wood")).value, FIRST_WOOD - discarded);
    raw_free(&cast->player);
    raw_free(&cast->game);
}

static void reconnect(const Arena *arena, RawClient *player) {
    RawClient resumed = arena_resume(arena, "mallory", player);
    raw_free(player);
    *player = resumed;
}

static RawAnswer ask_as(RawClient *player, uint64_t sequence, RawOperation operation) {
    raw_draft_header(player, sequence);
    raw_operation_put(&player->draft, &operation);
    return raw_ask_draft(player);
}

static void a_message_ends_at_its_limit(void **state) {
    Cast cast = enter(*state);
    raw_draft_request(&cast.player, raw_discard(0, 1));
    raw_pad_draft(&cast.player, RAW_MAX_MESSAGE_BYTES);
    assert_int_equal(raw_ask_draft(&cast.player).reason, COFFER_OK);

    raw_draft_request(&cast.player, raw_discard(0, 1));
    raw_pad_draft(&cast.player, RAW_MAX_MESSAGE_BYTES + 1);
    raw_send(&cast.player);
    assert_int_equal(raw_await_close(&cast.player), COFFER_BAD_MESSAGE);
    leave(&cast, 1);
}

static void a_recorded_message_works_neither_on_its_link_nor_on_the_next(void **state) {
    Cast cast = enter(*state);
    assert_int_equal(raw_ask(&cast.player, raw_discard(0, 1)).reason, COFFER_OK);
    raw_send_draft(&cast.player);
    expect_goodbye(&cast.player, COFFER_BAD_MESSAGE, false);

    // There it has the right counter, so only the key differs.
    RawClient next = arena_resume(*state, "mallory", &cast.player);
    assert_int_equal(next.sent_count + 1, cast.player.sent_count);
    raw_link_send(&next.link, buffer_slice(&cast.player.draft));
    expect_goodbye(&next, COFFER_BAD_MESSAGE, false);
    raw_free(&next);
    leave(&cast, 1);
}

static void a_message_with_any_byte_altered_does_not_run(void **state) {
    Cast cast = enter(*state);
    size_t size = 1;
    for (size_t i = 0; i < size; i++) {
        raw_draft_request(&cast.player, raw_discard(0, 1));
        raw_seal(&cast.player);
        size = cast.player.draft.size;
        cast.player.draft.data[i] ^= 0x02;
        raw_send_draft(&cast.player);
        expect_goodbye(&cast.player, COFFER_BAD_MESSAGE, false);
        reconnect(*state, &cast.player);
    }
    leave(&cast, 0);
}

static void a_message_cannot_be_left_out(void **state) {
    Cast cast = enter(*state);
    raw_draft_request(&cast.player, raw_click(0));
    raw_seal(&cast.player);
    raw_draft_request(&cast.player, raw_discard(0, 1));
    raw_send(&cast.player);
    expect_goodbye(&cast.player, COFFER_BAD_MESSAGE, false);
    leave(&cast, 0);
}

static void a_tag_of_the_servers_direction_is_refused(void **state) {
    Cast cast = enter(*state);
    RawClient *player = &cast.player;
    raw_draft_request(player, raw_discard(0, 1));
    raw_cipher(&player->key, RAW_BY_SERVER, player->sent_count, &player->draft);
    RawKey tag =
        raw_tag(&player->key, RAW_BY_SERVER, player->sent_count, buffer_slice(&player->draft));
    buffer_append(&player->draft, (Slice){tag.bytes, RAW_TAG_BYTES});
    raw_send_draft(player);
    expect_goodbye(player, COFFER_BAD_MESSAGE, false);
    leave(&cast, 0);
}

static void a_request_section_out_of_range_ends_the_link(void **state) {
    enum { LENGTH_AT = 2, SEQUENCE_AT = 6, FLOOR_AT = 14, CATALOG_AT = 22 };
    static const struct {
        size_t offset;
        uint64_t value;
        size_t width;
    } faults[] = {
        {LENGTH_AT, 23, 4},        {LENGTH_AT, UINT32_MAX, 4},
        {SEQUENCE_AT, 0, 8},       {SEQUENCE_AT, UINT64_C(1) << 63, 8},
        {FLOOR_AT, UINT64_MAX, 8}, {CATALOG_AT, UINT64_MAX, 8},
    };
    Cast cast = enter(*state);
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        raw_draft_request(&cast.player, raw_discard(0, 1));
        buffer_put_at(&cast.player.draft, faults[i].offset, faults[i].value, faults[i].width);
        raw_send(&cast.player);
        expect_goodbye(&cast.player, COFFER_BAD_MESSAGE, false);
        reconnect(*state, &cast.player);
    }
    leave(&cast, 0);
}

static void an_id_runs_once_whatever_comes_with_it(void **state) {
    Cast cast = enter(*state);
    assert_true(ask_as(&cast.player, 1, raw_discard(0, 1)).has_snapshot);
    for (size_t link = 0; link < 2; link++) {
        assert_int_equal(ask_as(&cast.player, 1, raw_discard(0, 2)).reason, COFFER_ID_REUSED);
        assert_int_equal(ask_as(&cast.player, 1, raw_click(0)).reason, COFFER_ID_REUSED);
        RawAnswer again = ask_as(&cast.player, 1, raw_discard(0, 1));
        assert_int_equal(again.reason, COFFER_OK);
        assert_false(again.has_snapshot);
        reconnect(*state, &cast.player);
    }
    leave(&cast, 1);
}

static void an_id_too_old_to_look_up_does_not_run(void **state) {
    Cast cast = enter(*state);
    RawClient *player = &cast.player;
    RawOperation discard = raw_discard(0, 1);
    assert_int_equal(ask_as(player, 1, discard).reason, COFFER_OK);
    player->floor = 1;
    assert_int_equal(ask_as(player, 3, discard).reason, COFFER_OK);
    assert_int_equal(ask_as(player, 1, discard).reason, COFFER_ID_TOO_OLD); // confirmed
    assert_int_equal(ask_as(player, 2, discard).reason, COFFER_ID_TOO_OLD); // skipped

    // A client that confirms nothing more still has only a window's worth kept.
    for (player->sequence = 3; player->sequence < 2 + RAW_MAX_UNANSWERED;) {
        assert_int_equal(raw_ask(player, raw_click(1)).reason, COFFER_OK);
    }
    assert_int_equal(ask_as(player, 3, discard).reason, COFFER_OK);
    assert_int_equal(raw_ask(player, raw_click(1)).reason, COFFER_OK);
    assert_int_equal(ask_as(player, 3, discard).reason, COFFER_ID_TOO_OLD);

    assert_int_equal(ask_as(player, INT64_MAX, discard).reason, COFFER_OK);
    assert_int_equal(raw_ask(player, discard).reason, COFFER_ID_TOO_OLD);
    leave(&cast, 3);
}

static unsigned discard_behind_guards(RawClient *player, size_t count, uint64_t inventory,
                                      uint64_t revision) {
    RawOperation guard = {RAW_GUARD, {{RAW_HANDLE, inventory}, {RAW_HANDLE, revision}}};
    RawOperation discard = raw_discard(0, 1);
    raw_draft_header(player, ++player->sequence);
    for (size_t i = 0; i < count; i++) {
        raw_operation_put(&player->draft, &guard);
    }
    raw_operation_put(&player->draft, &discard);
    return raw_ask_draft(player).reason;
}

static void guards_are_checked_like_any_field(void **state) {
    Cast cast = enter(*state);
    RawClient *player = &cast.player;
    assert_int_equal(discard_behind_guards(player, GUARDS, 0, INT64_MAX), COFFER_STALE_REVISION);
    assert_int_equal(discard_behind_guards(player, GUARDS + 1, 0, 0), COFFER_LIMIT_REACHED);
    assert_int_equal(discard_behind_guards(player, 1, INT64_MAX, 0), COFFER_NOT_OPEN);
    assert_int_equal(discard_behind_guards(player, 1, UINT64_MAX, 0), COFFER_OUT_OF_RANGE);
    assert_int_equal(discard_behind_guards(player, 1, 0, UINT64_MAX), COFFER_OUT_OF_RANGE);
    leave(&cast, 0);
}

static void a_guard_after_the_operation_is_refused(void **state) {
    Cast cast = enter(*state);
    raw_draft_request(&cast.player, raw_discard(0, 1));
    raw_operation_put(&cast.player.draft, &(RawOperation){RAW_GUARD, {{RAW_HANDLE}, {RAW_HANDLE}}});
    assert_int_equal(raw_ask_draft(&cast.player).reason, COFFER_MALFORMED);
    leave(&cast, 0);
}

static void send_upload(RawClient *client, uint32_t offset, size_t size) {
    enum { UPLOAD = 37 };
    client->draft.size = 0;
    size_t start = raw_section_begin(&client->draft, UPLOAD);
    buffer_put(&client->draft, offset, 4);
    buffer_put(&client->draft, size, 4);
    memset(buffer_extend(&client->draft, size), ' ', size);
    raw_section_end(&client->draft, start);
    raw_send(client);
}

static void an_upload_must_be_the_games_whole_and_match_its_hash(void **state) {
    Cast cast = enter(*state);
    RawOperation import = {142, {RAW_PLAYER("mallory"), {RAW_NUMBER, 1}}};
    send_upload(&cast.player, 0, 100);
    assert_int_equal(raw_ask(&cast.player, import).reason, COFFER_NOT_ALLOWED);
    RawClient game = arena_game(*state);
    send_upload(&game, 0, 16000);
    assert_int_equal(raw_ask(&game, import).reason, COFFER_BAD_IMPORT);
    send_upload(&game, 16000, 1);
    expect_goodbye(&game, COFFER_BAD_MESSAGE, false);
    raw_free(&game);
    leave(&cast, 0);
}

static void a_request_with_a_field_from_the_future_does_not_run(void **state) {
    Cast cast = enter(*state);
    RawClient *player = &cast.player;
    RawOperation discard = raw_discard(0, 1);
    raw_draft_header(player, ++player->sequence);
    size_t start = player->draft.size;
    raw_operation_put(&player->draft, &discard);
    buffer_put(&player->draft, 1, 1);
    raw_section_end(&player->draft, start);
    assert_int_equal(raw_ask_draft(player).reason, COFFER_UNKNOWN_REQUEST);
    leave(&cast, 0);
}

static void a_request_needs_a_known_operation_and_catalog(void **state) {
    Cast cast = enter(*state);
    RawClient *player = &cast.player;
    const unsigned types[] = {0, RAW_FROM_THE_FUTURE, UINT16_MAX};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        assert_int_equal(raw_ask(player, (RawOperation){types[i]}).reason, COFFER_UNKNOWN_REQUEST);
    }
    raw_draft_header(player, ++player->sequence);
    assert_int_equal(raw_ask_draft(player).reason, COFFER_MALFORMED);
    player->catalog_hash ^= 1;
    assert_int_equal(raw_ask(player, raw_discard(0, 1)).reason, COFFER_STALE_CATALOG);
    leave(&cast, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST(a_message_ends_at_its_limit),
        ARENA_TEST(a_recorded_message_works_neither_on_its_link_nor_on_the_next),
        ARENA_TEST_WITH(a_message_with_any_byte_altered_does_not_run,
                        "--rate-limit=0"), // it logs in for each byte
        ARENA_TEST(a_message_cannot_be_left_out),
        ARENA_TEST(a_tag_of_the_servers_direction_is_refused),
        ARENA_TEST(a_request_section_out_of_range_ends_the_link),
        ARENA_TEST(an_id_runs_once_whatever_comes_with_it),
        ARENA_TEST(an_id_too_old_to_look_up_does_not_run),
        ARENA_TEST(guards_are_checked_like_any_field),
        ARENA_TEST(an_upload_must_be_the_games_whole_and_match_its_hash),
        ARENA_TEST(a_guard_after_the_operation_is_refused),
        ARENA_TEST(a_request_with_a_field_from_the_future_does_not_run),
        ARENA_TEST(a_request_needs_a_known_operation_and_catalog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
