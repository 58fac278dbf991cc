// A relay on loopback for one client. It is a path with an MTU of 1,280 that drops IP fragments.
#ifndef COFFER_NARROW_PATH_H
#define COFFER_NARROW_PATH_H

#include <enet/enet.h>

typedef struct {
    ENetSocket socket;
    ENetAddress entrance; // for the client to dial
    ENetAddress server;
    ENetAddress client;
    size_t longest_up; // of all datagrams, dropped or not
    size_t longest_down;
} NarrowPath;

// 127.0.0.N
ENetAddress nth_loopback(uint8_t n, uint16_t port);

// To that port of 127.0.0.1. An entrance with port 0 gets a free one.
NarrowPath narrow_path_open(ENetAddress entrance, uint16_t server_port);
void narrow_path_close(NarrowPath *path);
// Passes on what has arrived.
void narrow_path_relay(NarrowPath *path);

#endif
