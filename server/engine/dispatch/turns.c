#include "dispatch/turns.h"

enum {
    TURN_NS = 4000000,    // more in one round is heavy
    HEAVY_NS = 8000000,   // for all heavy connections in a round
    GROUP_NS = 200000000, // at most 50,000 cells, which a database saves well within its time limit
};

typedef struct {
    uint64_t round;
    int64_t work_ns; // in that round
    bool was_heavy;  // in its last round before that
    bool is_logging_in;
    bool is_queued;
} Turn;

typedef LIST(LinkId) Queue;

typedef struct {
    uint64_t round;
    int64_t began_at_ns; // of the engine's work
    int64_t heavy_ns;    // what is too much for one round counts against the next ones
    Queue queue;
    size_t queued;            // with those that turns_begin_round has yet to look at
    const Connection *called; // from the queue, just now
} Turns;

static void release_turns(void *turns) {
    free(((Turns *)turns)->queue.at);
}

static const AttachmentType TURN = {sizeof(Turn)};
static const AttachmentType TURNS = {sizeof(Turns), release_turns};

static Turn *turn_of(const Turns *turns, Connection *connection) {
    Turn *turn = attachment_get(&connection->attachments, &TURN);
    if (turn->round != turns->round && turn->work_ns) {
        turn->was_heavy = turn->work_ns > TURN_NS;
        turn->work_ns = 0;
    }
    turn->round = turns->round;
    turn->is_logging_in = connection->stage == STAGE_PROVEN;
    return turn;
}

// One login is little work, but they come in thousands.
static bool is_heavy(const Turn *turn) {
    return turn->is_logging_in || turn->was_heavy || turn->work_ns > TURN_NS;
}

static bool has_room_for(const Engine *engine, const Turns *turns, const Turn *turn) {
    if (work_ns(&engine->work) - turns->began_at_ns >= GROUP_NS) {
        return false;
    }
    return !is_heavy(turn) || turns->heavy_ns < HEAVY_NS;
}

bool turn_take(Connection *connection) {
    Turns *turns = attachment_get(&connection->engine->attachments, &TURNS);
    Turn *turn = turn_of(turns, connection);
    if (turn->is_queued) {
        return false;
    }
    bool is_called = turns->called == connection && turn->work_ns <= TURN_NS;
    bool would_jump_queue = is_heavy(turn) && turns->queued && !is_called;
    if (!would_jump_queue && has_room_for(connection->engine, turns, turn)) {
        return true;
    }
    turn->is_queued = true;
    turns->queued++;
    LIST_ADD(turns->queue, connection->link);
    return false;
}

void turn_charge(Connection *connection, int64_t work_ns) {
    Turns *turns = attachment_get(&connection->engine->attachments, &TURNS);
    Turn *turn = turn_of(turns, connection);
    turn->work_ns += work_ns;
    if (is_heavy(turn)) {
        turns->heavy_ns += work_ns;
    }
}

// Returns false if the link keeps its place in the queue.
static bool call(Engine *engine, Turns *turns, LinkId link, void (*serve)(Connection *)) {
    Connection *connection = connection_find(engine, link);
    if (connection && !has_room_for(engine, turns, turn_of(turns, connection))) {
        return false;
    }
    turns->queued--;
    if (connection) {
        turn_of(turns, connection)->is_queued = false;
        turns->called = connection;
        serve(connection);
        turns->called = NULL;
    }
    return true;
}

bool turns_begin_round(Engine *engine, void (*serve)(Connection *connection)) {
    Turns *turns = attachment_get(&engine->attachments, &TURNS);
    turns->round++;
    turns->began_at_ns = work_ns(&engine->work);
    turns->heavy_ns = MAX_OF(turns->heavy_ns - HEAVY_NS, 0);
    if (turns->queued == 0) {
        return false;
    }
    Queue waited = turns->queue;
    turns->queue = (Queue){0}; // for those that are served, and want more
    size_t unserved = 0;
    LIST_EACH (i, waited) {
        if (!call(engine, turns, waited.at[i], serve)) {
            waited.at[unserved++] = waited.at[i];
        }
    }
    waited.count = unserved;
    LIST_EACH (i, turns->queue) {
        LIST_ADD(waited, turns->queue.at[i]);
    }
    free(turns->queue.at);
    turns->queue = waited;
    REQUIRE(turns->queued == turns->queue.count);
    return true;
}
