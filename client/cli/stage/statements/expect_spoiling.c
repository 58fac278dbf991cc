// The expectations about when a stack spoils. They find their slot as those about its item do, and
// compare_slot hands it back here.
#include "statements/perform.h"
#include "text/drawing.h"

#include <inttypes.h>

// The clock runs on during a scenario, and a client's reading of it may lag a little.
enum { SOONER_MS_MAX = 10000, LATER_MS_MAX = 999 };

bool compare_spoiling(Call *call, CofferStack stack) {
    if (stack.item == NULL) {
        return stage_compare(call->stage, "a stack", "empty, or no such slot");
    }
    int64_t clock_ms = coffer_clock_ms(call->client);
    int64_t at_ms = coffer_spoils_at_ms(stack);
    Buffer expected = {0};
    bool holds = at_ms < 0;
    if (captures_have(call->given, "never")) {
        buffer_printf(&expected, "never");
    } else {
        int64_t seconds = call_number(call, 0);
        double later_ms = (double)(at_ms - clock_ms) - (double)seconds * 1000;
        holds = at_ms >= 0 && later_ms >= -SOONER_MS_MAX && later_ms <= LATER_MS_MAX;
        buffer_printf(&expected, "in %" PRId64 " s", seconds);
    }
    if (!holds) {
        Buffer found = {0};
        draw_spoiling(&found, stack, clock_ms);
        stage_fail(call->stage, "expected: spoils %s\nfound:    %s", buffer_text(&expected),
                   buffer_text(&found));
        buffer_free(&found);
    }
    buffer_free(&expected);
    return holds;
}

bool expect_spoils(Call *call) {
    return expect_empty(call);
}

bool expect_keeps(Call *call) {
    return expect_empty(call);
}

bool expect_saved_spoils(Call *call) {
    return expect_saved_stack(call);
}

bool expect_saved_keeps(Call *call) {
    return expect_saved_stack(call);
}
