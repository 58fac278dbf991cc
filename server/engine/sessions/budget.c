#include "sessions/budget.h"

enum {
    WORK_AHEAD_US = 1000000,
    LOGIN_US = 500000,
    LOGINS_AHEAD_US = 30 * LOGIN_US,
    CATALOG_BYTES_OF_A_LOGIN = 1024 * 1024,
    LOGINS_OF_A_CATALOG_MAX = 10, // so that even the largest leaves room to reconnect
};

// Until when the player's work and logins so far keep them busy, on the steady clock.
typedef struct {
    int64_t working_until_us;
    int64_t logging_in_until_us;
} Budget;

static const AttachmentType BUDGET = {sizeof(Budget)};

// NULL for a connection that has none.
static Budget *budget_of(const Connection *connection) {
    Owner *player = connection->actor.player;
    if (player == NULL || connection->engine->settings.rate_limit == 0) {
        return NULL;
    }
    return attachment_get(&player->attachments, &BUDGET);
}

static void keep_busy(const Engine *engine, int64_t *until_us, int64_t for_us) {
    REQUIRE(for_us >= 0);
    *until_us = MAX_OF(*until_us, engine->now.steady_us) + for_us;
}

bool budget_has_room(const Connection *connection) {
    const Budget *budget = budget_of(connection);
    return !budget || budget->working_until_us - connection->engine->now.steady_us < WORK_AHEAD_US;
}

void budget_charge(const Connection *connection, int64_t work_ns) {
    const Engine *engine = connection->engine;
    Budget *budget = budget_of(connection);
    if (budget) {
        int64_t request_us = 1000000 / engine->settings.rate_limit;
        keep_busy(engine, &budget->working_until_us, work_ns * request_us / REQUEST_WORK_NS);
    }
}

bool budget_allows_login(const Engine *engine, const Owner *player) {
    const Budget *budget = attachment_find(&player->attachments, &BUDGET);
    return !budget ||
           budget->logging_in_until_us + LOGIN_US - engine->now.steady_us <= LOGINS_AHEAD_US;
}

void budget_charge_login(const Connection *connection) {
    Budget *budget = budget_of(connection);
    if (budget) {
        keep_busy(connection->engine, &budget->logging_in_until_us, LOGIN_US);
    }
}

void budget_charge_fetch(const Connection *connection, size_t part_bytes, size_t catalog_bytes) {
    Budget *budget = budget_of(connection);
    size_t logins = MIN_OF(catalog_bytes / CATALOG_BYTES_OF_A_LOGIN, LOGINS_OF_A_CATALOG_MAX);
    if (budget && logins) {
        keep_busy(connection->engine, &budget->logging_in_until_us,
                  (int64_t)((uint64_t)logins * LOGIN_US * part_bytes / catalog_bytes));
    }
}
