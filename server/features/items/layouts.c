// The game's requests about a whole inventory: its layout, and an import. Each fills a new
// inventory by the rules, which replaces the old one only if all went well.
#include "dispatch/handling.h"
#include "items/requests.h"
#include "proto/digest.h"
#include "rules/import.h"
#include "rules/relayout.h"

#include <inttypes.h>

static Reason change_layout(Request *request, Owner *player, const Layout *layout) {
    Inventory *next = inventory_create_like(player->inventory, layout);
    transaction_replace_inventory(request->engine, player, next, false);
    int64_t past_end = 0;
    if (inventory_relayout(request->txn, player->inventory, next, &past_end)) {
        bool has_too_many = inventory_stacks(request->txn, next) > PLAYER_STACKS_MAX;
        return has_too_many
                   ? request_limit(request, "a player's stacks", PLAYER_STACKS_MAX)
                   : request_limit(request, "bytes of a player's data", PLAYER_DATA_BYTES_MAX);
    }
    if (past_end && !request->is_dry_run) {
        engine_log(request->engine, LOG_WARNING,
                   "%s has no room in the layout %s for %" PRId64
                   " stacks, which are kept past the end",
                   next->name, layout->key, past_end);
    }
    request->answer.value = past_end;
    return REASON_OK;
}

Reason handle_set_layout(Request *request) {
    const WireSetLayout *asked = &request->operation.set_layout;
    const Layout *layout = catalog_layout(request->engine->catalog, asked->layout);
    if (layout == NULL) {
        return REASON_UNKNOWN_LAYOUT;
    }
    Owner *player = NULL;
    Reason reason = request_owner(request, player_named(asked->player), VERB_MANAGE, &player);
    if (reason) {
        return reason;
    }
    if (player->inventory) {
        return change_layout(request, player, layout);
    }
    reason = request_prepare_player(request, player);
    if (reason) {
        return reason;
    }
    transaction_create_player(request->engine, player, layout, (Slice){0});
    return REASON_OK;
}

static void release_document(void *document) {
    cJSON_Delete(document);
}

// Gives the job the document, or else a problem. Its `total` is the hash that the text must have.
static void parse_upload(StoreJob *job) {
    if (digest_short(buffer_slice(&job->input)) == job->total) {
        job->result = import_parse(buffer_slice(&job->input), &job->problem);
    } else {
        fail(&job->problem, "the text that was uploaded does not have the request's hash");
    }
    buffer_free(&job->input);
}

// Even junk can take long to read, so that is done off the engine's thread.
static Reason start_parsing(Request *request) {
    StoreJob *job = NEW(StoreJob);
    *job = (StoreJob){JOB_TASK, .work = parse_upload, .total = request->operation.import.hash,
                      .release_result = release_document};
    buffer_append(&job->input, request->upload);
    return request_scan(request, job);
}

Reason handle_import(Request *request) {
    Owner *holder = NULL;
    Reason reason = request_holder(request, request->operation.import.owner, VERB_CREATE, &holder);
    if (reason) {
        return reason;
    }
    const StoreJob *parsed = request_finished_scan(request);
    if (parsed == NULL) {
        return start_parsing(request);
    }
    txn_rewind(request->txn, 0); // a new player's starting items are replaced too
    Inventory *next = NULL;
    Problem problem = parsed->problem;
    reason = inventory_import(request->txn, request->engine->catalog, holder->inventory,
                              parsed->result, &next, &problem);
    // After a success, the problem is a note on what was passed over, if anything was.
    if (*problem.text) {
        fail(&problem, "%s\n", problem.text);
        WIRE_PUT(&request->attached, DETAIL, detail, .text = slice_of(problem.text));
    }
    if (reason) {
        return reason;
    }
    transaction_allow_making_anything(request->engine);
    // The default layout may only stand in for one that the catalog lacks for now.
    bool has_stand_in = next->kind == OWNER_PLAYER &&
                        !catalog_layout(request->engine->catalog, slice_of(holder->layout));
    transaction_replace_inventory(request->engine, holder, next,
                                  has_stand_in && !import_names_layout(parsed->result));
    return REASON_OK;
}
