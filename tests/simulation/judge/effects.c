// What a successful operation means for sessions, and who must hear of it.
#include "records.h"

static int player_named(Slice name) {
    return holder_named(OWNER_PLAYER, name);
}

static void note_opened(Judge *judge, Caller *caller, int chest, int64_t handle) {
    Sight *sight = sight_of(caller, chest, false);
    if (sight) {
        sight->is_due = true;
    } else {
        views_open(judge, caller, (Sight){chest, handle});
    }
}

static void note_closed(Caller *caller, int64_t handle) {
    Sight *sight = caller->asker.sights;
    while (sight->handle != handle) {
        sight++;
    }
    views_close(caller, sight, REASON_OK);
}

static void note_beyond_slots(Judge *judge, Caller *caller, const Section *operation,
                              const Verdict *verdict) {
    switch (operation->type) {
    case SECTION_OPEN:
        note_opened(judge, caller, holder_named(OWNER_CHEST, operation->open.chest),
                    verdict->value);
        break;
    case SECTION_CLOSE:
        note_closed(caller, operation->close.chest);
        break;
    case SECTION_REVOKE:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->revoke.chest));
        break;
    case SECTION_SET_PUBLIC:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->set_public.chest));
        break;
    case SECTION_ALLOW_BANK:
        views_note_rights(judge, player_named(operation->allow_bank.player));
        break;
    case SECTION_REVOKE_BANK:
        views_note_rights(judge, player_named(operation->revoke_bank.player));
        break;
    case SECTION_KICK:
        logins_end_session(judge, player_named(operation->kick.player), REASON_KICKED);
        break;
    case SECTION_ERASE:
        logins_end_session(judge, player_named(operation->erase.player), REASON_ERASED);
        break;
    case SECTION_HIDE:
        watchers_note_hide(judge, player_named(operation->hide.player),
                           holder_named(operation->hide.owner.kind, operation->hide.owner.name));
        break;
    case SECTION_LISTEN:
        happenings_note_listen(judge, caller, verdict->value, operation->listen.after);
        break;
    default:
        happenings_note_tag(judge, verdict);
    }
}

bool effects_show_anew(Judge *judge, const Section *operation) {
    const WireShow *show = &operation->show;
    return operation->type == SECTION_SHOW &&
           !model_showing(&judge->model, player_named(show->player),
                          holder_named(show->owner.kind, show->owner.name));
}

void effects_note(Judge *judge, Caller *caller, const Section *operation, const Verdict *verdict,
                  bool shows_anew) {
    note_beyond_slots(judge, caller, operation, verdict);
    views_note_changes(judge);
    note_supply(judge);
    if (shows_anew) {
        watchers_note_show(judge, player_named(operation->show.player));
    }
}
