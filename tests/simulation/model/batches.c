// The steps of a batch, which share one transaction.
#include "turn.h"

// On a refusal, the verdict's value is the number of the step at fault.
Reason run_steps(const Turn *batch, const Envelope *envelope, Verdict *verdict) {
    for (int i = 0; i < envelope->step_count; i++) {
        int type = envelope->steps[i].operation.type;
        if (!is_known_operation(type) || !may_be_a_step(type)) {
            verdict->outcome.value = i + 1;
            return is_known_operation(type) ? REASON_NOT_ALLOWED : REASON_UNKNOWN_REQUEST;
        }
    }
    for (int i = 0; i < envelope->step_count; i++) {
        Turn step = {batch->model, batch->asker, envelope, &envelope->steps[i]};
        step.has_later_step = i + 1 < envelope->step_count;
        Reason reason = run_operation(&step);
        if (reason) {
            verdict->outcome.value = i + 1;
            return reason;
        }
        verdict->steps[verdict->step_count++] = step.outcome;
    }
    return REASON_OK;
}
