// CofferNativeServer: the calls of coffer_server.h, for the addon's server.gd.
//
// It stops when its last reference is gone, so no call can overlap or follow that. Once `start` has
// succeeded, any thread may make the other calls; before, they return null.
#ifndef COFFER_GODOT_SERVER_H
#define COFFER_GODOT_SERVER_H

#include "class.h"

extern const Class SERVER_CLASS;

#endif
