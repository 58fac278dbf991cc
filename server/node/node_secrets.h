// Which secrets a node checks tickets with. The public one is refused unless only loopback is
// served.
#ifndef COFFER_NODE_SECRETS_H
#define COFFER_NODE_SECRETS_H

#include "node/node.h"

// At the start. The data folder's own secret is made if there is none.
bool node_find_secrets(Node *node, Problem *problem);
// If it fails, the old ones stay.
bool node_read_secrets(Node *node, Problem *problem);

#endif
