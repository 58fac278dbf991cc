// The cell "session" of a player has the session's id, and the reason u8 why it is over.
#include "sessions/players.h"

#include <string.h>

#define SESSION_CELL "session"

enum { CELL_BYTES = SESSION_ID_BYTES + 1 };

static const AttachmentType PLAYER_SESSION = {sizeof(PlayerSession)};

PlayerSession *player_session(Owner *player) {
    return attachment_get(&player->attachments, &PLAYER_SESSION);
}

Connection *player_connection(const Owner *owner) {
    const PlayerSession *session = attachment_find(&owner->attachments, &PLAYER_SESSION);
    return session ? session->connection : NULL;
}

static PlayerSession decode(Slice value) {
    PlayerSession session = {0};
    if (value.size == CELL_BYTES) {
        memcpy(session.id, value.data, SESSION_ID_BYTES);
        session.end = value.data[SESSION_ID_BYTES];
    }
    return session;
}

PlayerSession player_session_of_cells(Slice cells) {
    return decode(cells_find(cells, SESSION_CELL));
}

void player_session_save(Engine *engine, Owner *player) {
    if (owner_kind(player) != OWNER_PLAYER) {
        return;
    }
    const PlayerSession *session = player_session(player);
    uint8_t value[CELL_BYTES] = {[SESSION_ID_BYTES] = (uint8_t)session->end};
    memcpy(value, session->id, SESSION_ID_BYTES);
    owner_save_cell(engine, player, SESSION_CELL, (Cell){.value = SLICE_OF_ARRAY(value)});
}

void player_session_expire_saved(Patches *patches, Slice key, Slice cells) {
    static const uint8_t EXPIRED[CELL_BYTES] = {[SESSION_ID_BYTES] = REASON_SESSION_EXPIRED};
    if (cells.size && slice_starts_with(key, PLAYER_PREFIX)) {
        patches_set(patches, key, (Cell){slice_of(SESSION_CELL), SLICE_OF_ARRAY(EXPIRED)});
    }
}

static bool read_session_cell(Engine *engine, Owner *player, Cell cell) {
    (void)engine;
    *player_session(player) = decode(cell.value);
    return cell.name.size == 0 && cell.value.size == CELL_BYTES;
}

const OwnerCells PLAYER_SESSION_CELLS[] = {{SESSION_CELL, read_session_cell, player_session_save},
                                           {0}};
