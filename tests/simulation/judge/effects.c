// What a successful operation means for sessions, and who must hear of it.
#include "records.h"

static int model_player_named(Slice name) {
    return holder_named(OWNER_PLAYER, name);
}

static int owner_named(OwnerName owner) {
    return holder_named(owner.kind, owner.name);
}

static void note_opened(Judge *judge, Caller *caller, int chest, int64_t handle) {
    Sight *sight = sight_of(caller, chest, false);
    if (sight) {
        sight->is_due = sight->is_due_whole = true;
    } else {
        views_open(judge, caller, (Sight){chest, handle});
        permits_note_opened(judge, caller, sight_of(caller, chest, false));
        presence_note(judge, (PresenceNews){NEWS_OPENED, caller->asker.player, chest});
    }
}

static void note_closed(Judge *judge, Caller *caller, int64_t handle) {
    Sight *sight = caller->asker.sights;
    while (sight->handle != handle) {
        sight++;
    }
    views_close(judge, caller, sight, REASON_OK);
}

static void note_rights(Judge *judge, const Section *operation) {
    switch (operation->type) {
    case SECTION_ALLOW:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->allow.chest));
        break;
    case SECTION_REVOKE:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->revoke.chest));
        break;
    case SECTION_ALLOW_GROUP:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->allow_group.chest));
        break;
    case SECTION_REVOKE_GROUP:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->revoke_group.chest));
        break;
    case SECTION_JOIN_GROUP:
        views_note_groups(judge, model_player_named(operation->join_group.player));
        break;
    case SECTION_LEAVE_GROUP:
        views_note_groups(judge, model_player_named(operation->leave_group.player));
        break;
    case SECTION_SET_PUBLIC:
        views_note_rights(judge, holder_named(OWNER_CHEST, operation->set_public.chest));
        break;
    case SECTION_ALLOW_BANK:
        views_note_rights(judge, model_player_named(operation->allow_bank.player));
        break;
    case SECTION_REVOKE_BANK:
        views_note_rights(judge, model_player_named(operation->revoke_bank.player));
        break;
    case SECTION_ALLOW_FLAG:
        views_note_rights(judge, model_player_named(operation->allow_flag.player));
        break;
    case SECTION_REVOKE_FLAG:
        views_note_rights(judge, model_player_named(operation->revoke_flag.player));
        break;
    default:
        break;
    }
}

static void note_beyond_slots(Judge *judge, Caller *caller, const Section *operation,
                              int64_t value) {
    switch (operation->type) {
    case SECTION_OPEN:
        note_opened(judge, caller, holder_named(OWNER_CHEST, operation->open.chest), value);
        break;
    case SECTION_CLOSE:
        note_closed(judge, caller, operation->close.chest);
        break;
    case SECTION_KICK:
        logins_end_session(judge, model_player_named(operation->kick.player), REASON_KICKED);
        break;
    case SECTION_ERASE:
        logins_end_session(judge, model_player_named(operation->erase.player), REASON_ERASED);
        break;
    case SECTION_HIDE:
        watchers_note_hide(judge, model_player_named(operation->hide.player),
                           owner_named(operation->hide.owner));
        break;
    case SECTION_LISTEN:
        happenings_note_listen(judge, caller, &operation->listen, value);
        break;
    case SECTION_FOLLOW:
        followers_note_follow(caller, owner_named(operation->follow.owner), value);
        break;
    case SECTION_UNFOLLOW:
        followers_note_unfollow(caller, owner_named(operation->unfollow.owner));
        break;
    case SECTION_TRADE_ASK:
        if (value) {
            dealings_note_opened(judge, value);
        }
        break;
    case SECTION_MAIL_ALL:
        mailings_note_started(judge, value);
        break;
    case SECTION_REFRESH:
        EACH_SIGHT(sight, caller) {
            sight->is_due = sight->is_due_whole = true;
        }
        break;
    case SECTION_ADVANCE:
        catching_up_note_advance(judge, operation->advance.seconds);
        break;
    case SECTION_TAKE_OVER:
        logins_note_take_over(judge);
        break;
    default:
        note_rights(judge, operation);
    }
}

bool effects_show_anew(Judge *judge, const Section *operation) {
    const WireShow *show = &operation->show;
    return operation->type == SECTION_SHOW &&
           !model_showing(&judge->model, model_player_named(show->player),
                          owner_named(show->owner));
}

void effects_note(Judge *judge, Caller *caller, const Envelope *envelope, const Verdict *verdict,
                  bool shows_anew) {
    const Section *operation = &envelope->ask.operation;
    erasures_check_changed(judge);
    permits_note_own_request(judge, caller);
    views_note_changes(judge);
    note_beyond_slots(judge, caller, operation, verdict->outcome.value);
    for (int i = 0; i < envelope->step_count; i++) {
        note_rights(judge, &envelope->steps[i].operation);
    }
    happenings_note_tags(judge);
    dealings_note(judge);
    histories_note(judge);
    if (shows_anew) {
        watchers_note_show(judge, model_player_named(operation->show.player));
    }
}
