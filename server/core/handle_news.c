// The game's requests about who hears what: watchers, and the consumers of events.
#include "events.h"
#include "handlers.h"
#include "state.h"
#include "watching.h"

Reason handle_show(Request *request) {
    const WireShow *show = &request->operation.show;
    Owner *shown = NULL;
    Owner *player = NULL;
    Reason reason =
        request_existing(request, (OwnerKind)show->owner.kind, show->owner.name, &shown);
    reason = reason ? reason : request_existing(request, OWNER_PLAYER, show->player, &player);
    return reason ? reason : watching_show(request->core, player, shown);
}

Reason handle_hide(Request *request) {
    const WireHide *hide = &request->operation.hide;
    Owner *player = NULL;
    Reason reason = request_existing(request, OWNER_PLAYER, hide->player, &player);
    if (!reason) {
        Buffer key = {0};
        owner_key(&key, hide->owner);
        watching_hide(request->core, player, buffer_slice(&key), REASON_OK);
        buffer_free(&key);
    }
    return reason;
}

Reason handle_listen(Request *request) {
    const WireListen *asked = &request->operation.listen;
    return events_listen(request->connection, asked->consumer, asked->after,
                         &request->answer.value);
}

Reason handle_confirm(Request *request) {
    const WireConfirm *confirm = &request->operation.confirm;
    return events_confirm(request->core, confirm->consumer, confirm->number);
}

Reason handle_forget(Request *request) {
    return events_forget_consumer(request->core, request->operation.forget.consumer);
}
