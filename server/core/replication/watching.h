// What the game shows a player without letting them touch it: loot chests, and others' outfits.
// The player's document lists the owners; a connection loads them, and holds a watch on each.
#ifndef COFFER_WATCHING_H
#define COFFER_WATCHING_H

#include "connection.h"

bool watching_has_room(const Owner *player, const Owner *shown);
void watching_show(Core *core, Owner *player, Owner *shown);
void watching_hide(Core *core, Owner *player, Slice key, Reason reason);
// For an owner that is about to go.
void watchers_dismiss(const Owner *owner, Reason reason);

// Starts the watches that the connection lacks, and sends them. It may have to wait.
void watches_attach(Connection *connection);
void watches_detach(Connection *connection);
// NULL unless the connection watches that owner.
Watch *watch_of(Connection *connection, const Owner *owner);
// Takes a new glimpse where one is needed, and returns whether any watch is due to be sent.
bool watches_refresh(Connection *connection);
// Before the catalog, whose items they point to, is replaced.
void watches_forget_glimpses(Connection *connection);

#endif
