#include "net/lookup.h"

#include "base/alloc.h"
#include "base/require.h"
#include "clock/clock.h"
#include "net/resolver.h"
#include "net/thread.h"

#include <string.h>

enum {
    LOOKUPS_MAX = 16, // at once
    LOOKUPS_OF_A_NAME_MAX = 2,
    SHARED_MS = 1000, // for so long, a look-up serves all who ask; after that it may be stuck
};

// The lock guards all but `text`, which never changes.
struct Name {
    char *text;
    NameState state;
    size_t users;
    size_t running;
    uint64_t started;  // look-ups, which numbers them
    uint64_t answered; // the highest number that has ended
    int64_t started_ms;
    Name *next;
};

typedef struct {
    Name *name;
    uint64_t number;
} Lookup;

static Name *names; // that have a user or a look-up
static size_t running;

Name *name_open(const char *text) {
    thread_lock();
    Name *name = names;
    while (name && strcmp(name->text, text) != 0) {
        name = name->next;
    }
    if (name == NULL) {
        name = NEW(Name);
        *name = (Name){.text = alloc_text(text), .next = names};
        names = name;
    }
    name->users++;
    thread_unlock();
    return name;
}

static void forget_if_unused(Name *name) {
    if (name->users || name->running) {
        return;
    }
    Name **place = &names;
    while (*place != name) {
        place = &(*place)->next;
    }
    *place = name->next;
    free(name->text);
    free(name);
}

void name_close(Name *name) {
    if (name) {
        thread_lock();
        REQUIRE(name->users > 0);
        name->users--;
        forget_if_unused(name);
        thread_unlock();
    }
}

static void add_host(void *context, uint32_t host) {
    Hosts *hosts = context;
    for (size_t i = 0; i < hosts->count; i++) {
        if (hosts->at[i] == host) {
            return;
        }
    }
    if (hosts->count < HOSTS_MAX) {
        hosts->at[hosts->count++] = host;
    }
}

static void finish(Lookup *lookup, Hosts hosts, bool is_answered) {
    Name *name = lookup->name;
    thread_lock();
    name->state.answers++;
    bool is_newest = lookup->number > name->answered;
    if (is_newest) {
        name->answered = lookup->number;
        name->state.is_unknown = hosts.count == 0 && is_answered;
    }
    if (hosts.count && (is_newest || name->state.hosts.count == 0)) {
        name->state.hosts = hosts;
    }
    running--;
    name->running--;
    forget_if_unused(name);
    thread_unlock();
    free(lookup);
}

static void run(void *context) {
    Lookup *lookup = context;
    Hosts hosts = {0};
    bool is_answered = resolver_ask(lookup->name->text, add_host, &hosts);
    finish(lookup, hosts, is_answered);
}

uint64_t name_look_up(Name *name) {
    int64_t now_ms = steady_ms();
    thread_lock();
    uint64_t answers = name->state.answers;
    bool has_room = running < LOOKUPS_MAX && name->running < LOOKUPS_OF_A_NAME_MAX;
    if (name->running && (!has_room || now_ms - name->started_ms < SHARED_MS)) {
        thread_unlock();
        return answers;
    }
    Lookup *lookup = NEW(Lookup);
    *lookup = (Lookup){name, ++name->started};
    name->started_ms = now_ms;
    name->running++;
    running++;
    thread_unlock();
    if (!has_room || !thread_start(run, lookup)) {
        finish(lookup, (Hosts){0}, false);
    }
    return answers;
}

NameState name_state(const Name *name) {
    thread_lock();
    NameState state = name->state;
    thread_unlock();
    return state;
}
