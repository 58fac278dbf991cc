// One player can neither fill another's mailbox nor bury them in prompts to trade.
#include "fixture.h"
#include "greed.h"

enum { LETTERS = 32, STACKS = 512, PROMPTS_AT_ONCE = 8, MS_FOR_A_PROMPT = 5000 };

static void assert_another_can_write(World *world) {
    user_succeed(&world->game, coffer_allow_flag(world->game.client, "mail", "alice", 0));
    User alice = world_join(world, "alice");
    assert_int_equal(greed_until_refused(&WRITING, &alice, 1), 1);
    user_leave(&alice);
}

static void one_sender_has_32_letters_in_a_mailbox(void **state) {
    (void)state;
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User victim = world_join(world, VICTIM);
    User mallory = WRITING.join(world);
    assert_int_equal(greed_until_refused(&WRITING, &mallory, LETTERS + 1), LETTERS);
    assert_met_a_limit(&mallory);
    assert_another_can_write(world);
    user_succeed(&victim, coffer_claim(victim.client, 1));
    assert_int_equal(greed_until_refused(&WRITING, &mallory, 2), 1);
    user_leave(&mallory);
    user_leave(&victim);
    world_stop(world);
}

static void one_sender_has_512_stacks_in_a_mailbox(void **state) {
    (void)state;
    enum { SWORDS_IN_A_SACK = 127 };
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    CofferClient *game = world->game.client;
    User victim = world_join(world, VICTIM);
    User mallory = WRITING.join(world);
    for (int sent = 0; sent < STACKS; sent += SWORDS_IN_A_SACK + 1) {
        coffer_set_slot(game, coffer_player(GREEDY), "bags", 0, "sack", 1);
        coffer_add_to(game, coffer_by_container(coffer_player(GREEDY), "bags/0"), "sword",
                      SWORDS_IN_A_SACK, COFFER_EXCESS_REFUSED);
        user_succeed_in_all(&world->game);
        user_succeed(&mallory,
                     coffer_mail(mallory.client, VICTIM, NULL, coffer_slot(COFFER_OWN, "bags", 0)));
    }
    assert_int_equal(greed_until_refused(&WRITING, &mallory, 1), 0);
    assert_int_equal(mallory.refusal, COFFER_NO_ROOM);
    assert_another_can_write(world);
    user_leave(&mallory);
    user_leave(&victim);
    world_stop(world);
}

static void pester(User *asker, User *victim, int64_t asks) {
    greed_send(&PESTERING, asker, 2 * asks);
    user_await_pending(asker, 0);
    user_succeed(victim, coffer_sync(victim->client));
}

// A slow machine earns the asker more, so the bound follows the time that has passed.
static int64_t most_prompts_since(int64_t started_ms) {
    return PROMPTS_AT_ONCE + (test_now_ms() - started_ms) / MS_FOR_A_PROMPT;
}

static void an_asker_has_8_prompts_at_once(void **state) {
    (void)state;
    enum { ASKS = 40 };
    World *world = world_start(NULL, DEFAULT_OPTIONS);
    User victim = world_join(world, VICTIM);
    User mallory = PESTERING.join(world);
    int64_t started_ms = test_now_ms();
    pester(&mallory, &victim, ASKS);
    assert_in_range(victim.trade_prompts, PROMPTS_AT_ONCE, most_prompts_since(started_ms));
    assert_int_equal(mallory.refusals, ASKS - victim.trade_prompts);
    assert_met_a_limit(&mallory);

    user_leave(&mallory);
    mallory = user_log_in(world->server, GREEDY, COFFER_PLAYER);
    pester(&mallory, &victim, ASKS);
    assert_in_range(victim.trade_prompts, PROMPTS_AT_ONCE, most_prompts_since(started_ms));

    int64_t from_mallory = victim.trade_prompts;
    User alice = world_join(world, "alice");
    pester(&alice, &victim, 1);
    assert_int_equal(victim.trade_prompts, from_mallory + 1);
    user_leave(&alice);
    user_leave(&mallory);
    user_leave(&victim);
    world_stop(world);
}

int main(int argc, char **argv) {
    (void)argc;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_sender_has_32_letters_in_a_mailbox),
        cmocka_unit_test(one_sender_has_512_stacks_in_a_mailbox),
        cmocka_unit_test(an_asker_has_8_prompts_at_once),
    };
    return run_tests_chosen_by(argv, tests, COUNT_OF(tests));
}
