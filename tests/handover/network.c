#include "network.h"

enum { DELAY_MS_MAX = 15 };

static LIST(Link *) links;

Link *link_create(Actor *actor) {
    Link *link = NEW(Link);
    *link = (Link){links.count + 1, actor};
    LIST_ADD(links, link);
    return link;
}

Link *link_find(LinkId id) {
    REQUIRE(id >= 1 && id <= links.count);
    return links.at[id - 1];
}

void link_nonce(const Link *link, uint8_t nonce[NONCE_BYTES]) {
    memset(nonce, 0, NONCE_BYTES);
    bytes_set(nonce, link->id, sizeof link->id);
}

void lane_put(Lane *lane, PacketKind kind, Reason reason, Slice bytes) {
    if (!lane->is_closed) {
        Packet packet = {kind, reason, run.now_ms + between(1, DELAY_MS_MAX)};
        buffer_append(&packet.bytes, bytes);
        LIST_ADD(lane->packets, packet);
        lane->is_closed = kind == PACKET_CLOSE;
    }
}

bool lane_take(Lane *lane, Packet *packet) {
    if (lane->first == lane->packets.count || lane->packets.at[lane->first].due_ms > run.now_ms) {
        return false;
    }
    *packet = lane->packets.at[lane->first++];
    return true;
}

static void lose_packets(Lane *lane) {
    while (lane->packets.count > lane->first) {
        buffer_free(&lane->packets.at[--lane->packets.count].bytes);
    }
}

void lane_cut(Lane *lane, int64_t noticed_after_ms) {
    lose_packets(lane);
    LIST_ADD(lane->packets,
             (Packet){PACKET_CLOSE, REASON_CONNECTION_LOST, run.now_ms + noticed_after_ms});
    lane->is_closed = true;
}

void network_free(void) {
    LIST_EACH (i, links) {
        lose_packets(&links.at[i]->up);
        lose_packets(&links.at[i]->down);
        free(links.at[i]->up.packets.at);
        free(links.at[i]->down.packets.at);
        free(links.at[i]);
    }
    free(links.at);
    memset(&links, 0, sizeof links);
}
