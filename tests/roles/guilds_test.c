// What scenarios cannot see of guild chests: who may give rights, their pages, and what is kept.
#include "access/access.h"
#include "access/rights.h"
#include "asking.h"
#include "cmocka_all.h"
#include "guilds/quota_counts.h"

#include <stdio.h>

#define BOX slice_of("box")
#define GUILD slice_of("guild")

static Host *host;

static int set_up(void **state) {
    (void)state;
    host = open_world();
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    host_destroy(host);
    return 0;
}

static WireAnswer as_game(const Section *operation) {
    return ask_without_link(host, "game", ROLE_GAME, SECTIONS(operation));
}

static Slice numbered(int number) {
    static char name[32];
    snprintf(name, sizeof name, "p%06d", number);
    return slice_of(name);
}

static Owner *box(void) {
    return owner_find(host->engine, chest_named(BOX));
}

static void a_player_gives_themselves_nothing(void **state) {
    (void)state;
    Caller *ann = &host->callers[1];
    Slice name = slice_of("ann");
    log_in(host, ann, "ann", ROLE_PLAYER);
    const Section *const requests[] = {
        SECTION_OF(ALLOW, allow, BOX, name, .verbs = MAY_WITHDRAW),
        SECTION_OF(ALLOW_GROUP, allow_group, BOX, GUILD),
        SECTION_OF(JOIN_GROUP, join_group, name, GUILD),
        SECTION_OF(GROUP_RIGHTS, group_rights, BOX),
        SECTION_OF(LEAVE_GROUP, leave_group, name, GUILD),
        SECTION_OF(REVOKE_GROUP, revoke_group, BOX, GUILD),
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        assert_int_equal(ask_over_link(host, ann, SECTIONS(requests[i])), REASON_NOT_ALLOWED);
        assert_int_equal(as_game(requests[i]).reason, REASON_OK);
    }
    // Only the requests on an open chest are judged, so no other may change it.
    Actor actor = {"ann", ACTOR_PLAYER, .player = owner_find(host->engine, player_named(name))};
    assert_int_equal(access_check(host->engine, &actor, chest_named(BOX), VERB_VIEW), REASON_OK);
    assert_int_equal(access_check(host->engine, &actor, chest_named(BOX), VERB_CHANGE),
                     REASON_NOT_ALLOWED);
}

static void a_page_never_ends_among_the_rights_of_one_holder(void **state) {
    (void)state;
    for (int i = 0; i < PAGE_ENTRIES; i++) {
        as_game(SECTION_OF(ALLOW_GROUP, allow_group, BOX, numbered(i)));
    }
    as_game(SECTION_OF(ALLOW_GROUP, allow_group, BOX, numbered(PAGE_ENTRIES - 1),
                       .container = slice_of("main")));
    as_game(SECTION_OF(ALLOW, allow, BOX, slice_of("ann")));
    assert_int_equal(map_count(rights_of(box())), PAGE_ENTRIES + 2);
    assert_int_equal(as_game(SECTION_OF(GROUP_RIGHTS, group_rights, BOX)).value, 0);
    as_game(SECTION_OF(ALLOW_GROUP, allow_group, BOX, numbered(PAGE_ENTRIES)));
    assert_int_equal(as_game(SECTION_OF(GROUP_RIGHTS, group_rights, BOX)).value, 1);
    assert_int_equal(as_game(SECTION_OF(GROUP_RIGHTS, group_rights, BOX, numbered(1))).value, 0);
    assert_int_equal(as_game(SECTION_OF(RIGHTS, rights, chest_named(BOX))).value, 0);
}

static bool note_count(const void *total, Slice player, int64_t generation) {
    (void)player;
    (void)generation;
    ++*(int *)total;
    return false;
}

static void counts_that_have_ended_do_not_pile_up(void **state) {
    (void)state;
    Owner *ann = owner_find(host->engine, player_named(slice_of("ann")));
    for (int i = 0; i < 200; i++) {
        quota_count_add(host->engine, box(), ann, numbered(i), 3, 1);
        assert_int_equal(quota_count_find(host->engine, box(), ann, numbered(i)).units, 3);
        host_pass_time(host, 100);
    }
    int kept = 0;
    quota_counts_forget_each(host->engine, box(), note_count, &kept);
    assert_in_range(kept, 9, 20);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_player_gives_themselves_nothing),
        TEST(a_page_never_ends_among_the_rights_of_one_holder),
        TEST(counts_that_have_ended_do_not_pile_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
