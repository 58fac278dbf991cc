// The statements about rights to a chest, with their verbs and quotas, and about groups.
#include "statements/perform.h"
#include "text/drawing.h"

static int64_t verbs_given(const Call *call) {
    int64_t verbs = 0;
    for (int bit = 0; VERB_WORDS[bit]; bit++) {
        verbs |= (int64_t)captures_have(call->given, VERB_WORDS[bit]) << bit;
    }
    return verbs;
}

// "quota 0" must not mean none.
static int64_t quota_number(const Call *call, size_t index) {
    if (!captures_have(call->given, "quota")) {
        return 0;
    }
    return call_number(call, index) ? call_number(call, index) : -1;
}

static int64_t verbs_to_allow(const Call *call) {
    if (captures_have(call->given, "only")) {
        return verbs_given(call);
    }
    // The library wants the verbs, so these are what the server takes for none.
    return COFFER_MAY_ALL & ~(captures_have(call->given, "quota") ? COFFER_MAY_DISCARD : 0);
}

CofferRequest send_allow(Call *call) {
    const Captures *given = call->given;
    if (!captures_have(given, "only") && !captures_have(given, "in") &&
        !captures_have(given, "quota")) {
        return coffer_allow_chest(call->client, call_name(call, 0), call_name(call, 1),
                                  begin_right(call));
    }
    return coffer_allow_chest_only(call->client, call_name(call, 0), call_name(call, 1),
                                   verbs_to_allow(call), call_name(call, 2), quota_number(call, 0),
                                   quota_number(call, 1), begin_right(call));
}

CofferRequest send_revoke(Call *call) {
    return coffer_revoke_container(call->client, call_name(call, 0), call_name(call, 1),
                                   call_name(call, 2));
}

CofferRequest send_allow_group(Call *call) {
    return coffer_allow_group(call->client, call_name(call, 0), call_name(call, 1),
                              verbs_to_allow(call), call_name(call, 2), quota_number(call, 0),
                              quota_number(call, 1), begin_right(call));
}

CofferRequest send_revoke_group(Call *call) {
    return coffer_revoke_group(call->client, call_name(call, 0), call_name(call, 1),
                               call_name(call, 2));
}

CofferRequest send_join(Call *call) {
    return coffer_join_group(call->client, call_name(call, 0), call_name(call, 1),
                             begin_right(call));
}

CofferRequest send_leave(Call *call) {
    return coffer_leave_group(call->client, call_name(call, 0), call_name(call, 1));
}

static bool find_permit(const Call *call, CofferPermit *permit) {
    int64_t chest = coffer_find_chest(call->client, call_name(call, 0));
    *permit = coffer_permit(call->client, chest, call_name(call, 1));
    return chest >= 0 || stage_fail(call->stage, "that chest is not open");
}

bool expect_verbs(Call *call) {
    CofferPermit permit;
    if (!find_permit(call, &permit)) {
        return false;
    }
    int64_t wanted = verbs_given(call);
    if (permit.verbs == (wanted ? wanted | COFFER_MAY_VIEW : 0)) {
        return true;
    }
    Buffer found = {0};
    draw_verbs(&found, permit.verbs);
    stage_fail(call->stage, "found%s", found.size ? buffer_text(&found) : " nothing");
    buffer_free(&found);
    return false;
}

bool expect_quota(Call *call) {
    CofferPermit permit;
    if (!find_permit(call, &permit)) {
        return false;
    }
    return permit.quota ? compare_numbers(call, permit.left)
                        : stage_fail(call->stage, "found none");
}

bool expect_no_quota(Call *call) {
    CofferPermit permit;
    return find_permit(call, &permit) &&
           (permit.quota == 0 || stage_fail(call->stage, "found a quota"));
}
