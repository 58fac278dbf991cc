// The statements about how many of an item were made and destroyed.
#include "statements/perform.h"
#include "text/table.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Call *call;
    LIST(CofferFlow) flows; // whose texts are the call's
    bool has_more;
} Supply;

static void take_flows(void *context, const CofferEvent *answer) {
    Supply *supply = context;
    for (size_t i = 0; coffer_flow(answer, i); i++) {
        CofferFlow flow = *coffer_flow(answer, i);
        flow.item = call_text(supply->call, slice_of(flow.item));
        flow.cause = call_text(supply->call, slice_of(flow.cause));
        LIST_ADD(supply->flows, flow);
    }
    supply->has_more = answer->value;
}

static bool fetch(Supply *supply) {
    Call *call = supply->call;
    Actor *asker = call->actor ? call_asker(call, call->actor) : stage_game(call->stage);
    bool is_well = asker != NULL;
    for (supply->has_more = true; is_well && supply->has_more;) {
        const char *after =
            supply->flows.count ? supply->flows.at[supply->flows.count - 1].item : NULL;
        is_well = call_await(call, asker,
                             (Awaited){coffer_list_flows(asker->client, call_name(call, 0), after),
                                       take_flows, supply});
    }
    return is_well;
}

static int64_t units_of(const CofferFlow *flow, bool made) {
    return made ? flow->made : flow->destroyed;
}

static int64_t existing(const CofferFlow *flow, const CofferFlow *end) {
    uint64_t units = 0;
    for (; flow < end; flow++) {
        units += (uint64_t)(flow->made - flow->destroyed);
    }
    return (int64_t)(units & INT64_MAX);
}

static void print_as_json(Stage *stage, const CofferFlow *first, const CofferFlow *end) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "item", first->item);
    json_add_int(object, "exist", existing(first, end));
    for (int made = 1; made >= 0; made--) {
        cJSON *causes = cJSON_AddObjectToObject(object, made ? "made" : "destroyed");
        for (const CofferFlow *flow = first; flow < end; flow++) {
            if (units_of(flow, made)) {
                json_add_int(causes, flow->cause, units_of(flow, made));
            }
        }
    }
    print_json(stage, object);
}

static void add_row(Buffer *rows, const CofferFlow *first, const CofferFlow *end) {
    buffer_printf(rows, "%s%s\t%" PRId64, rows->size ? "" : "ITEM\tEXIST\tMADE\tDESTROYED\n",
                  first->item, existing(first, end));
    for (int made = 1; made >= 0; made--) {
        const char *lead = "";
        buffer_printf(rows, "\t");
        for (const CofferFlow *flow = first; flow < end; flow++) {
            if (units_of(flow, made)) {
                buffer_printf(rows, "%s%s %" PRId64, lead, flow->cause, units_of(flow, made));
                lead = ", ";
            }
        }
    }
    buffer_printf(rows, "\n");
}

bool act_supply(Call *call) {
    Supply supply = {call};
    Buffer rows = {0};
    bool is_fetched = fetch(&supply);
    const CofferFlow *flows = supply.flows.at;
    for (size_t first = 0, end = 0; is_fetched && first < supply.flows.count; first = end) {
        while (end < supply.flows.count && strcmp(flows[end].item, flows[first].item) == 0) {
            end++;
        }
        if (call->stage->is_json) {
            print_as_json(call->stage, flows + first, flows + end);
        } else {
            add_row(&rows, flows + first, flows + end);
        }
    }
    table_print(&call->stage->output, buffer_slice(&rows));
    call->stage->has_printed_lines = is_fetched;
    buffer_free(&rows);
    free(supply.flows.at);
    return is_fetched;
}

bool expect_flows(Call *call) {
    Supply supply = {call};
    Buffer found = {0};
    bool is_fetched = fetch(&supply);
    for (size_t i = 0; is_fetched && i < 2 * supply.flows.count; i++) {
        const CofferFlow *flow = &supply.flows.at[i / 2];
        if (units_of(flow, i % 2 == 0)) {
            buffer_printf(&found, "%s%s:%c%" PRId64, found.size ? " " : "", flow->cause,
                          "+-"[i % 2], units_of(flow, i % 2 == 0));
        }
    }
    free(supply.flows.at);
    return is_fetched && compare_words(call, call->given->names.count - 1, &found);
}
