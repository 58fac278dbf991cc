#include "net/dialler.h"

#include "base/alloc.h"
#include "clock/clock.h"
#include "net/lookup.h"

enum {
    RESOLVER_WAIT_MS = 1000, // if there are earlier addresses to dial
    NEXT_HOST_MS = 250,
};

struct Dialler {
    char *address;
    Name *name; // NULL if the host was given as numbers
    uint16_t port;
    Hosts hosts;
    uint32_t last_host; // that answered
    bool is_passed_over;

    // Of the present dial:
    int64_t started_ms;
    uint64_t earlier_answers;
    bool is_answered;          // by the resolver
    size_t first;              // the index in `hosts` of links[0]
    UdpLink *links[HOSTS_MAX]; // NULL for one that got no socket
    size_t link_count;
    int64_t last_link_ms;
};

bool dialler_accepts(const char *address) {
    Slice host;
    uint16_t port = 0;
    return address_split(address, &host, &port) && port != 0 && is_host_name(host);
}

Dialler *dialler_create(const char *address) {
    Dialler *dialler = NEW(Dialler);
    dialler->address = alloc_text(address);
    Slice host;
    REQUIRE(address_split(address, &host, &dialler->port));
    char *text = slice_alloc_text(host);
    if (host_from_numbers(text, &dialler->hosts.at[0])) {
        dialler->hosts.count = 1;
    } else {
        dialler->name = name_open(text);
    }
    free(text);
    return dialler;
}

void dialler_destroy(Dialler *dialler) {
    if (dialler) {
        dialler_stop(dialler);
        name_close(dialler->name);
        free(dialler->address);
        free(dialler);
    }
}

const char *dialler_address(const Dialler *dialler) {
    return dialler->address;
}

void dialler_start(Dialler *dialler) {
    REQUIRE(dialler->link_count == 0);
    dialler->started_ms = steady_ms();
    dialler->is_answered = dialler->name == NULL;
    if (dialler->name) {
        dialler->earlier_answers = name_look_up(dialler->name);
    }
}

void dialler_stop(Dialler *dialler) {
    while (dialler->link_count) {
        UdpLink *link = dialler->links[--dialler->link_count];
        if (link) {
            udp_link_hang_up(link);
        }
    }
}

void dialler_pass_over(Dialler *dialler) {
    dialler->is_passed_over = true;
}

// An answer that comes while the earlier addresses ring replaces them.
static void follow_name(Dialler *dialler, const NameState *state) {
    dialler->is_answered = state->answers > dialler->earlier_answers;
    if (memcmp(dialler->hosts.at, state->hosts.at, sizeof state->hosts.at) != 0) {
        dialler_stop(dialler);
    }
    dialler->hosts = state->hosts;
}

// A session is best resumed where it was, whatever order the resolver gives this time.
static size_t first_to_dial(const Dialler *dialler) {
    for (size_t i = 0; i < dialler->hosts.count; i++) {
        if (dialler->hosts.at[i] == dialler->last_host) {
            return i + dialler->is_passed_over;
        }
    }
    return 0;
}

static uint32_t host_of_link(const Dialler *dialler, size_t link) {
    return dialler->hosts.at[(dialler->first + link) % dialler->hosts.count];
}

// The waits shrink with a short timeout, so that the last address still has its turn.
static void dial_next_if_due(Dialler *dialler, int64_t ping_ms) {
    int64_t now_ms = steady_ms();
    int64_t due_ms = dialler->last_link_ms + MIN_OF(NEXT_HOST_MS, ping_ms / 4);
    if (dialler->link_count == 0) {
        dialler->first = first_to_dial(dialler);
        due_ms =
            dialler->started_ms + (dialler->is_answered ? 0 : MIN_OF(RESOLVER_WAIT_MS, ping_ms));
    }
    if (dialler->link_count < dialler->hosts.count && now_ms >= due_ms) {
        Address server = {host_of_link(dialler, dialler->link_count), dialler->port};
        dialler->links[dialler->link_count++] = udp_link_dial(server);
        dialler->last_link_ms = now_ms;
    }
}

static UdpLink *take_winner(Dialler *dialler, size_t link) {
    UdpLink *winner = dialler->links[link];
    dialler->links[link] = NULL;
    dialler->last_host = host_of_link(dialler, link);
    dialler->is_passed_over = false;
    dialler_stop(dialler);
    return winner;
}

DialOutcome dialler_advance(Dialler *dialler, int64_t ping_ms) {
    if (!dialler->is_answered) {
        NameState state = name_state(dialler->name);
        follow_name(dialler, &state);
        if (dialler->is_answered && state.hosts.count == 0) {
            return (DialOutcome){.failure =
                                     state.is_unknown ? REASON_BAD_ADDRESS : REASON_UNREACHABLE};
        }
    }
    dial_next_if_due(dialler, ping_ms);
    bool has_hope = !dialler->is_answered || dialler->link_count < dialler->hosts.count;
    for (size_t i = 0; i < dialler->link_count; i++) {
        UdpLink *link = dialler->links[i];
        if (link && udp_link_read(link, ping_ms) && udp_link_has_event(link)) {
            return (DialOutcome){.link = take_winner(dialler, i)};
        }
        has_hope |= link != NULL;
    }
    return (DialOutcome){.failure = has_hope ? REASON_OK : REASON_UNREACHABLE};
}

bool dialler_awaits_resolver(const Dialler *dialler) {
    return !dialler->is_answered && dialler->hosts.count == 0;
}

int64_t dialler_socket(const Dialler *dialler) {
    const UdpLink *last = dialler->link_count ? dialler->links[dialler->link_count - 1] : NULL;
    return last ? udp_link_socket(last) : -1;
}
