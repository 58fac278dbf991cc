// The queries for how many of an item exist, and for how many were made and destroyed by each
// cause. Both read the running totals of all worlds, and are refused if one of those cannot be
// read.
#include "dispatch/handling.h"
#include "history/requests.h"

typedef struct {
    const Catalog *catalog;
    const WireFlows *asked;
    LIST(Flow) found;
} Flows;

static void offer(void *context, Flow flow) {
    Flows *flows = context;
    flow.item = catalog_present_key(flows->catalog, flow.item);
    Slice wanted = catalog_present_key(flows->catalog, flows->asked->item);
    if (wanted.size ? slice_equal(flow.item, wanted)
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

// Frees the keys.
static Reason scan_flows(Request *request, Buffer *keys, size_t items_after) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_SCAN, .visit = world_keep_cells};
    flows_choose_range(&job->range, request->engine->features, buffer_slice(keys), items_after);
    buffer_free(keys);
    return request_scan(request, job);
}

static Reason scan_item(Request *request, Slice item) {
    Buffer keys = {0};
    catalog_put_all_keys(&keys, request->engine->catalog, item);
    return scan_flows(request, &keys, 0);
}

// A former key may sort anywhere, so after a renaming a page needs all totals.
static Reason scan_page(Request *request, Slice after) {
    bool needs_all = map_count(&request->engine->catalog->items_by_former_key) > 0;
    Buffer key = {0};
    buffer_put_sized(&key, needs_all ? (Slice){0} : after, 1);
    return scan_flows(request, &key, needs_all ? INT32_MAX : PAGE_ENTRIES + 1);
}

static void add_to_supply(void *context, Flow flow) {
    Request *request = context;
    const Catalog *catalog = request->engine->catalog;
    if (slice_equal(catalog_present_key(catalog, flow.item),
                    catalog_present_key(catalog, request->operation.supply.item))) {
        request->answer.value = wrapping_sum(request->answer.value, flow.made - flow.destroyed);
    }
}

Reason handle_supply(Request *request) {
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL) {
        return scan_item(request, request->operation.supply.item);
    }
    flows_visit_saved(buffer_slice(&done->cells), add_to_supply, request);
    return request_check_scan(request, is_world);
}

Reason handle_flows(Request *request) {
    const WireFlows *asked = &request->operation.flows;
    const StoreJob *done = request_finished_scan(request);
    if (done == NULL && asked->item.size) {
        return scan_item(request, asked->item);
    }
    if (done == NULL) {
        return scan_page(request, asked->after);
    }
    Reason reason = request_check_scan(request, is_world);
    if (reason) {
        return reason;
    }
    Flows flows = {request->engine->catalog, asked};
    flows_visit_saved(buffer_slice(&done->cells), offer, &flows);
    if (flows.found.count) {
        qsort(flows.found.at, flows.found.count, sizeof(Flow), compare_flows);
        request->answer.value =
            attach_page(request, flows.found.at, flows.found.at + flows.found.count);
    }
    free(flows.found.at);
    return REASON_OK;
}
