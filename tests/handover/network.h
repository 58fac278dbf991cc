// Links between clients and nodes. Each delivers in order after a delay, until it is cut.
#ifndef COFFER_HANDOVER_NETWORK_H
#define COFFER_HANDOVER_NETWORK_H

#include "dispatch/engine.h"
#include "run.h"

typedef struct Actor Actor;

typedef enum { PACKET_OPEN, PACKET_MESSAGE, PACKET_CLOSE } PacketKind;

typedef struct {
    PacketKind kind;
    Reason reason;
    int64_t due_ms;
    Buffer bytes;
} Packet;

// One direction of a link. Nothing follows a PACKET_CLOSE.
typedef struct {
    LIST(Packet) packets;
    size_t first;
    bool is_closed;
} Lane;

typedef struct {
    LinkId id;
    Actor *actor;
    Lane up;
    Lane down;
    uint64_t delivered;
} Link;

Link *link_create(Actor *actor);
Link *link_find(LinkId id);
// The nonce starts with the link's id, and so does the id of a session that the link opens.
void link_nonce(const Link *link, uint8_t nonce[NONCE_BYTES]);

void lane_put(Lane *lane, PacketKind kind, Reason reason, Slice bytes);
// False if none is due. The caller frees the bytes.
bool lane_take(Lane *lane, Packet *packet);
// Loses what is on its way. The receiver notices after that time.
void lane_cut(Lane *lane, int64_t noticed_after_ms);

void network_free(void);

#endif
