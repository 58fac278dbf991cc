// Furnaces, and players with food, that nobody uses. It needs the catalog sleepers.json.
// Usage: bench_sleepers ADDRESS make COUNT
//        bench_sleepers ADDRESS wake COUNT SECONDS
// The second moves the clock ahead, and prints how long it then takes to read so many of each.
#include "base/require.h"
#include "clock/clock.h"
#include "coffer.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IN_FLIGHT = 100, ORE = 2000000000 };

static CofferClient *client;
static int64_t ingots; // in all that has been read
static int64_t rot;

static void count_products(const CofferInventory *inventory) {
    ingots += coffer_count(inventory, coffer_find_item(client, "ingot"));
    rot += coffer_count(inventory, coffer_find_item(client, "rot"));
}

static void await_pending(size_t most) {
    for (;;) {
        for (const CofferEvent *event; (event = coffer_poll(client));) {
            REQUIRE(event->type != COFFER_EVENT_ANSWER || event->reason == COFFER_OK);
            if (event->type == COFFER_EVENT_ANSWER && event->inspected) {
                count_products(event->inspected);
            }
        }
        REQUIRE(coffer_state(client) != COFFER_OFFLINE);
        if (coffer_state(client) == COFFER_READY && coffer_pending(client) <= most) {
            return;
        }
        poll(&(struct pollfd){(int)coffer_socket(client), POLLIN}, 1, 5);
    }
}

static void make(const char *name) {
    coffer_create_chest(client, name, "furnace", 0, false);
    coffer_add(client, coffer_chest(name), "ore", ORE);
    coffer_add(client, coffer_player(name), "meat", 5);
}

static void wake(const char *name) {
    coffer_inspect(client, coffer_chest(name));
    coffer_inspect(client, coffer_player(name));
}

static void for_each(long count, void (*ask)(const char *name)) {
    for (long i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "sleeper.%ld", i);
        ask(name);
        await_pending(IN_FLIGHT);
    }
    await_pending(0);
}

int main(int count, char **arguments) {
    REQUIRE(count >= 4);
    char ticket[COFFER_TICKET_BYTES];
    coffer_make_ticket(ticket, coffer_dev_secret(), "game", COFFER_GAME, INT32_MAX);
    client = coffer_create();
    REQUIRE(coffer_connect(client, arguments[1], ticket) == COFFER_OK);
    await_pending(0);
    long sleepers = strtol(arguments[3], NULL, 10);
    if (strcmp(arguments[2], "make") == 0) {
        for_each(sleepers, make);
    } else {
        REQUIRE(count == 5);
        long seconds = strtol(arguments[4], NULL, 10);
        coffer_advance_clock(client, seconds);
        await_pending(0);
        int64_t started_us = steady_us();
        for_each(sleepers, wake);
        printf("{\"ms\": %.1f}\n", (double)(steady_us() - started_us) / 1000);
        REQUIRE(ingots >= sleepers * seconds && rot == 5 * sleepers);
    }
    coffer_destroy(client);
    return EXIT_SUCCESS;
}
