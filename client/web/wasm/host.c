// What the core takes from JavaScript: its link and its clock. Each client has an instance of the
// module to itself, so these need no context. ../src/instance.js supplies them.
#include "clock/clock.h"
#include "core/client.h"

#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))

IMPORTED("dial") void host_dial(void *context, const char *address);
IMPORTED("hangUp") void host_hang_up(void *context);
IMPORTED("send") void host_send(void *context, const uint8_t *bytes, size_t size);
// Returns the event's reason as a bare number, since a newer server's has no name here.
IMPORTED("nextEvent") CofferReason host_next_event(CofferLinkEvent *event);
IMPORTED("now") double host_now_ms(void);

static void next_event(void *context, CofferLinkEvent *event) {
    (void)context;
    event->reason = host_next_event(event);
}

int64_t steady_ms(void) {
    return (int64_t)host_now_ms();
}

// What the server last said of the world clock, from which ../src/world_clock.js counts on.
EXPORTED("toldClockMs") double host_told_clock_ms(const CofferClient *client) {
    return (double)client->clock.told_ms;
}

EXPORTED("isClockRunning") bool host_is_clock_running(const CofferClient *client) {
    return client->clock.is_counting;
}

// There is no `read`, since a page is not told of the server's pings: see ../src/watchdog.js.
CofferClient *coffer_create(void) {
    static const CofferTransport LINK = {sizeof LINK, host_dial, host_hang_up, host_send,
                                         next_event};
    return coffer_create_with_transport(&LINK, NULL);
}
