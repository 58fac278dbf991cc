// Puts a player's own rights to a chest, and those of their groups, together into permits. It looks
// up only those, so it costs no more for the rights that others have.
#ifndef COFFER_GUILDS_COMBINING_H
#define COFFER_GUILDS_COMBINING_H

#include "access/access.h"

void rights_combine(const Engine *engine, const Owner *player, const Owner *chest,
                    Admission *admission);

#endif
