// SIGKILL at random moments under chest traffic. `kills_test 200` kills 200 times.
#include "cmocka_all.h"
#include "random.h"
#include "traffic.h"

#include <inttypes.h>
#include <signal.h>
#include <time.h>

enum { USUAL_KILLS = 40 };

static void no_answered_request_is_lost_or_doubled(void **state) {
    long kills = *(long *)*state;
    uint64_t random = 1;
    Traffic *traffic = traffic_create();
    traffic_start(traffic);
    for (long kill = 0; kill < kills; kill++) {
        // With no answers to wait for, the kill comes while the clients log in and resend.
        traffic_run(traffic, random_below(&random, 4) ? random_below(&random, 1000) : 0);
        traffic_turn(traffic, true);
        // Not a wait: it moves the kill to some point within the commits under way.
        nanosleep(&(struct timespec){.tv_nsec = random_below(&random, 1500000)}, NULL);
        test_server_end(traffic->server, SIGKILL);
        traffic_turn(traffic, false);
        assert_int_equal(test_server_audit(traffic->server), 0);
        test_server_start(traffic->server);
        traffic_reconnect(traffic);
        if (random_below(&random, 2)) {
            traffic_audit(traffic);
        }
    }
    traffic_audit(traffic);
    assert_true(traffic->players[0].done[KIND_TAKE] > 0 && traffic->players[0].done[KIND_PUT] > 0);
    print_message("%ld kills, %" PRId64 " answered changes\n", kills, traffic->answers);
    traffic_destroy(traffic);
}

int main(int argc, char **argv) {
    long kills = argc > 1 ? strtol(argv[1], NULL, 10) : USUAL_KILLS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(no_answered_request_is_lost_or_doubled, &kills)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
