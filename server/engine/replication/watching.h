// What the game shows a player without letting them touch it: loot chests, and others' outfits.
// The player's document lists the owners; a connection loads them, and holds a watch on each. One
// that cannot be loaded is hidden again, so that it does not keep the watcher from playing.
#ifndef COFFER_WATCHING_H
#define COFFER_WATCHING_H

#include "replication/replica.h"

extern const OwnerCells SHOWN_CELLS[];

// The player must have room, and the owner must be one that can be shown.
void watching_show(Engine *engine, Owner *player, Owner *shown);
// `key` is that of the owner's document.
void watching_hide(Engine *engine, Owner *player, Slice key, Reason reason);
size_t watching_count(const Owner *player);
bool watching_has_room(const Owner *player, const Owner *shown);
// For an owner that is about to go.
void watchers_dismiss(const Owner *owner, Reason reason);

// These two cover what the player is shown in any world. The first reads saved cells.
typedef bool ShownTest(const void *context, OwnerName shown, int64_t generation);
bool watching_has_saved(Slice cells, ShownTest *test, const void *context);
void watching_hide_each(Engine *engine, Owner *player, ShownTest *test, const void *context);

// Starts the watches that the connection lacks. It may have to wait. Returns whether it lacked any.
bool watches_attach(Connection *connection);
void watches_detach(Connection *connection);
// Looks again at each owner that has changed, and returns whether any watch is due to be sent.
bool watches_refresh(Connection *connection);
// Before the catalog, whose items they point to, is replaced.
void watches_forget_visible(Connection *connection);

#endif
