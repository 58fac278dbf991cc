// The query for how many of each item were made and destroyed, by cause, in all worlds. It is
// refused if one of them cannot be read.
#include "dispatch/handling.h"
#include "history/requests.h"

typedef struct {
    const WireFlows *asked;
    LIST(Flow) found;
} Flows;

static void keep_world(StoreJob *job, Slice key, Slice cells) {
    if (slice_is(key, WORLD_KEY)) {
        buffer_append(&job->cells, cells);
    }
}

static void offer(void *context, Flow flow) {
    Flows *flows = context;
    if (flows->asked->item.size ? slice_equal(flow.item, flows->asked->item)
                                : slice_compare(flow.item, flows->asked->after) > 0) {
        LIST_ADD(flows->found, flow);
    }
}

static int compare_flows(const void *left, const void *right) {
    const Flow *a = left;
    const Flow *b = right;
    int order = slice_compare(a->item, b->item);
    if (order) {
        return order;
    }
    return slice_compare(a->cause, b->cause);
}

static int64_t wrapping_sum(int64_t a, int64_t b) {
    return (int64_t)(((uint64_t)a + (uint64_t)b) & INT64_MAX);
}

// Returns whether any were left out.
static bool attach_page(Request *request, const Flow *flow, const Flow *end) {
    for (size_t items = 0; flow < end && items < PAGE_ENTRIES;) {
        Flow sum = *flow;
        while (++flow < end && compare_flows(flow, &sum) == 0) {
            sum.made = wrapping_sum(sum.made, flow->made);
            sum.destroyed = wrapping_sum(sum.destroyed, flow->destroyed);
        }
        WIRE_PUT(&request->attached, FLOW, flow, sum.item, sum.cause, sum.made,
                 .destroyed = sum.destroyed);
        items += flow < end && !slice_equal(flow->item, sum.item);
    }
    return flow < end;
}

static bool is_world(const Request *request, Slice key) {
    (void)request;
    return slice_is(key, WORLD_KEY);
}

Reason handle_flows(Request *request) {
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL) {
        StoreJob *job = NEW(StoreJob);
        job->visit = keep_world;
        job->range.is_everywhere = true;
        buffer_append(&job->range.prefix, slice_of(WORLD_KEY));
        return request_scan(request, job);
    }
    Reason reason = request_check_scan(request, is_world);
    if (reason) {
        return reason;
    }
    Flows flows = {&request->operation.flows};
    flows_visit_saved(buffer_slice(&done->cells), offer, &flows);
    if (flows.found.count) {
        qsort(flows.found.at, flows.found.count, sizeof(Flow), compare_flows);
        request->answer.value =
            attach_page(request, flows.found.at, flows.found.at + flows.found.count);
    }
    free(flows.found.at);
    return REASON_OK;
}
