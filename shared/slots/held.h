// The containers that hold the inputs of a player's timed crafts. To saves, snapshots and older
// clients they are containers that the layout has lost, so all that they are is in their key,
// "@LANE.ORIGIN", which no layout can have. The lane tells the orders apart. The origin is the
// index of the container that the units came from, whose limits they still count towards.
#ifndef COFFER_HELD_H
#define COFFER_HELD_H

#include "slots/inventory.h"

enum { ORDERS_MAX = 32 };

#define HELD_KEY_FORMAT "@%u.%u"

// Makes a lost container a held one, if its key says so.
void held_recognize(Container *container);
// NULL if it is not held, or its units came from no container of the layout.
Container *held_origin(const Container *container);

#endif
