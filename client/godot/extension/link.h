// CofferNativeLink: one link to a server in this process, for the addon's links/local_link.gd. It
// hangs up when its last reference is gone, and may outlive the server.
#ifndef COFFER_GODOT_LINK_H
#define COFFER_GODOT_LINK_H

#include "class.h"

#include <coffer_server.h>

extern const Class LINK_CLASS;

// A new one, which has dialled.
Variant link_dial(CofferServer *server);

#endif
