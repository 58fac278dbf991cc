#include "bench/crowd.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "proto/wire_limits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { LOGINS_AT_ONCE = 128, SECOND_US = 1000000, PATIENCE_US = 30 * SECOND_US };

typedef struct {
    int64_t asked;
    int64_t answered;
    int64_t *asked_us; // a ring; at a fixed rate, when each was planned
} Member;

typedef struct {
    Crowd *crowd;
    LinkGroup *links;
    bool is_marked;
} Group;

struct Crowd {
    Pace pace;
    Dialect dialect;
    Timing *timing;
    Problem *problem;
    bool has_failed;

    int poller;
    Member *members;
    Group *groups;
    size_t group_count;
    LIST(Group *) marked;
    int64_t swept; // groups, since `began_us`
    int64_t began_us;

    int64_t now_us;
    int64_t progress_us;
    int64_t dialled;
    int64_t ready;
    int64_t in_flight;
    bool is_asking;
    bool is_measuring;
};

void crowd_fail(Crowd *crowd, const char *format, ...) {
    if (!crowd->has_failed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(crowd->problem->text, sizeof crowd->problem->text, format, arguments);
        va_end(arguments);
    }
    crowd->has_failed = true;
}

static void mark(Group *group) {
    if (!group->is_marked) {
        group->is_marked = true;
        LIST_ADD(group->crowd->marked, group);
    }
}

void crowd_send(Crowd *crowd, size_t client, Slice message) {
    Group *group = &crowd->groups[client / GROUP_LINKS];
    link_group_send(group->links, client % GROUP_LINKS, message);
    mark(group);
}

void crowd_ready(Crowd *crowd) {
    crowd->ready++;
    crowd->progress_us = crowd->now_us;
}

static void ask(Crowd *crowd, size_t client, int64_t requests, int64_t at_us) {
    Member *member = &crowd->members[client];
    for (int64_t i = 0; i < requests; i++) {
        member->asked_us[member->asked++ % crowd->pace.depth] = at_us;
    }
    crowd->in_flight += requests;
    crowd->dialect.ask(crowd->dialect.context, crowd, client, requests);
}

static void top_up(Crowd *crowd, size_t client) {
    const Member *member = &crowd->members[client];
    int64_t room = crowd->pace.depth - (member->asked - member->answered);
    if (crowd->is_asking && crowd->pace.rate == 0 && room) {
        ask(crowd, client, room, crowd->now_us);
    }
}

void crowd_answered(Crowd *crowd, size_t client) {
    Member *member = &crowd->members[client];
    if (member->answered == member->asked) {
        crowd_fail(crowd, "an answer came that nobody had asked for");
        return;
    }
    int64_t asked_us = member->asked_us[member->answered++ % crowd->pace.depth];
    if (crowd->is_measuring) {
        latencies_add(&crowd->timing->latencies, crowd->now_us - asked_us);
    }
    crowd->in_flight--;
    crowd->progress_us = crowd->now_us;
}

static size_t client_at(const Group *group, size_t link) {
    return (size_t)(group - group->crowd->groups) * GROUP_LINKS + link;
}

static void on_opened(void *group, size_t link) {
    Crowd *crowd = ((Group *)group)->crowd;
    crowd->dialect.connected(crowd->dialect.context, crowd, client_at(group, link));
}

static void on_received(void *group, size_t link, Slice message) {
    Crowd *crowd = ((Group *)group)->crowd;
    crowd->dialect.received(crowd->dialect.context, crowd, client_at(group, link), message);
    top_up(crowd, client_at(group, link));
}

static void on_closed(void *group, const char *cause) {
    crowd_fail(((Group *)group)->crowd, "a client was dropped (%s)", cause);
}

static void watch(void *group, int socket) {
    Crowd *crowd = ((Group *)group)->crowd;
    if (epoll_ctl(crowd->poller, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {group}})) {
        crowd_fail(crowd, "cannot watch a socket: %s", strerror(errno));
    }
}

static void serve(Group *group) {
    group->crowd->now_us = steady_us();
    link_group_serve(group->links);
    group->is_marked = false;
}

static void serve_marked(Crowd *crowd) {
    LIST_EACH (i, crowd->marked) {
        if (crowd->marked.at[i]->is_marked) {
            serve(crowd->marked.at[i]);
        }
    }
    crowd->marked.count = 0;
}

static void turn(Crowd *crowd, int wait_ms) {
    REQUIRE(crowd->group_count > 0);
    serve_marked(crowd);
    struct epoll_event events[1024];
    for (int i = 0, count = epoll_wait(crowd->poller, events, COUNT_OF(events), wait_ms); i < count;
         i++) {
        mark(events[i].data.ptr); // once, though several of its sockets are readable
    }
    serve_marked(crowd);
    crowd->now_us = steady_us();
    int64_t due = (crowd->now_us - crowd->began_us) * (int64_t)crowd->group_count /
                  (NET_SERVICE_MS * INT64_C(1000));
    for (crowd->swept = MAX_OF(crowd->swept, due - (int64_t)crowd->group_count); crowd->swept < due;
         crowd->swept++) {
        serve(&crowd->groups[(size_t)crowd->swept % crowd->group_count]);
    }
}

static bool is_patient(const Crowd *crowd) {
    return !crowd->has_failed && crowd->now_us - crowd->progress_us < PATIENCE_US;
}

static void open_groups(Crowd *crowd) {
    for (size_t i = 0; i < crowd->group_count && !crowd->has_failed; i++) {
        Group *group = &crowd->groups[i];
        LinkGroupEvents events = {group, on_opened, on_received, on_closed, watch};
        *group = (Group){crowd};
        group->links = link_group_open(&crowd->pace.server, events, crowd->problem);
        crowd->has_failed |= group->links == NULL;
    }
}

static void connect_all(Crowd *crowd) {
    while (crowd->ready < crowd->pace.clients && is_patient(crowd)) {
        for (; crowd->dialled < MIN_OF(crowd->ready + LOGINS_AT_ONCE, crowd->pace.clients);
             crowd->dialled++) {
            Group *group = &crowd->groups[crowd->dialled / GROUP_LINKS];
            link_group_dial(group->links);
            crowd->members[crowd->dialled].asked_us =
                alloc_zeroed((size_t)crowd->pace.depth, sizeof(int64_t));
            mark(group);
        }
        turn(crowd, 1);
    }
    if (crowd->ready < crowd->pace.clients) {
        crowd_fail(crowd, "only %" PRId64 " of %" PRId64 " clients got in", crowd->ready,
                   crowd->pace.clients);
    }
}

// Returns how many requests have been planned by now.
static int64_t keep_schedule(Crowd *crowd, int64_t start_us, int64_t planned) {
    int64_t clients = crowd->pace.clients;
    REQUIRE(clients > 0);
    double interval_us = (double)SECOND_US / (double)(clients * crowd->pace.rate);
    for (int64_t at_us;
         (at_us = start_us + (int64_t)((double)planned * interval_us)) <= crowd->now_us;
         planned++) {
        size_t client = (size_t)(planned % clients);
        if (crowd->members[client].asked - crowd->members[client].answered < crowd->pace.depth) {
            ask(crowd, client, 1, at_us);
        } else {
            crowd->timing->dropped++;
        }
    }
    return planned;
}

static void measure(Crowd *crowd) {
    int64_t start_us = crowd->now_us;
    int64_t measured_from_us = 0;
    int64_t planned = 0;
    crowd->is_asking = true;
    for (size_t client = 0; client < (size_t)crowd->pace.clients; client++) {
        top_up(crowd, client);
    }
    while (!crowd->has_failed && (!crowd->is_measuring || crowd->now_us - measured_from_us <
                                                              crowd->pace.seconds * SECOND_US)) {
        if (!crowd->is_measuring && crowd->now_us - start_us >= SECOND_US) {
            fputs("measuring\n", stderr);
            crowd->is_measuring = true;
            measured_from_us = crowd->now_us;
        }
        planned = crowd->pace.rate ? keep_schedule(crowd, start_us, planned) : 0;
        turn(crowd, crowd->pace.rate ? 0 : 1);
    }
    crowd->timing->seconds = (double)(crowd->now_us - measured_from_us) / SECOND_US;
    crowd->is_asking = crowd->is_measuring = false;
    fputs("measured\n", stderr);
    for (crowd->progress_us = crowd->now_us; crowd->in_flight && is_patient(crowd);) {
        turn(crowd, 1);
    }
    crowd->timing->dropped += crowd->in_flight;
}

static void close_all(Crowd *crowd) {
    for (int64_t i = 0; i < crowd->dialled; i++) {
        free(crowd->members[i].asked_us);
    }
    for (Group *group = crowd->groups; group < crowd->groups + crowd->group_count && group->links;
         group++) {
        link_group_close(group->links);
    }
    close(crowd->poller);
    free(crowd->members);
    free(crowd->groups);
    free(crowd->marked.at);
}

bool crowd_run(Pace pace, Dialect dialect, Timing *timing, Problem *problem) {
    pace.depth = pace.rate ? DEPTH_MAX : pace.depth;
    Crowd crowd = {pace, dialect, timing, problem, .poller = epoll_create1(EPOLL_CLOEXEC)};
    crowd.group_count = (size_t)(pace.clients + GROUP_LINKS - 1) / GROUP_LINKS;
    crowd.groups = alloc_zeroed(crowd.group_count, sizeof(Group));
    crowd.members = alloc_zeroed((size_t)pace.clients, sizeof(Member));
    crowd.began_us = crowd.progress_us = crowd.now_us = steady_us();
    open_groups(&crowd);
    connect_all(&crowd);
    if (!crowd.has_failed) {
        measure(&crowd);
    }
    close_all(&crowd);
    return !crowd.has_failed;
}

void timing_print(const Timing *timing, Pace pace, bool as_json) {
    const Latencies *latencies = &timing->latencies;
    printf(as_json ? "{\"clients\":%" PRId64 ",\"requests\":%" PRId64
                     ",\"seconds\":%.3f,\"requests_per_second\":%.1f,"
                     "\"p50_ms\":%.3f,\"p99_ms\":%.3f,\"max_ms\":%.3f,\"dropped\":%" PRId64 "}\n"
                   : "%" PRId64 " clients, %" PRId64 " requests in %.1f s: %.0f a second\n"
                     "latency: median %.2f ms, p99 %.2f ms, longest %.2f ms; %" PRId64 " dropped\n",
           pace.clients, latencies->total, timing->seconds,
           (double)latencies->total / timing->seconds, latencies_ms(latencies, 0.5),
           latencies_ms(latencies, 0.99), latencies_ms(latencies, 1), timing->dropped);
}
