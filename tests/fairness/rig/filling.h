// The game makes a world large, by real requests.
#ifndef COFFER_FILLING_H
#define COFFER_FILLING_H

#include "world.h"

#define GUILD_CHEST "guild"

typedef struct {
    char text[32];
} Name;

// "player.0000000" and so on, which sort as their numbers do.
Name name_of_player(int64_t number);

// Each of the players from `first` up to `end` is made by a coin, and has one record.
void fill_with_players(World *world, int64_t first, int64_t end);
// So many more piles of one coin.
void fill_with_piles(World *world, int64_t count);
// Makes GUILD_CHEST, and allows it to so many players.
void fill_with_rights(World *world, int64_t count);

// The first makes so many chests of 4,096 slots. The second asks for one batch that fills them.
void make_large_chests(User *game, int64_t count);
CofferRequest ask_to_fill_large_chests(User *game, int64_t count);

// A sound import of one coin, with a member that is passed over: a list of so many zeros. The
// caller frees it.
char *import_with_junk(size_t zeros);

#endif
