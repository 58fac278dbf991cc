// An inventory in a form that the model, the wire and a client can all be brought to, by keys.
#ifndef COFFER_SIM_PICTURE_H
#define COFFER_SIM_PICTURE_H

#include "model.h"

typedef struct {
    Slice container;
    Slice item; // empty in the line that opens a container, whose `count` is its capacity
    int64_t slot;
    int64_t count;
} Line;

typedef struct {
    int64_t handle;
    int64_t revision;
    size_t count;
    Line lines[RACKS * (RACK_SLOTS + 1)];
} Picture;

void picture_start(Picture *picture, int64_t handle, int64_t revision);
void picture_add(Picture *picture, Line line);
void picture_of_model(Picture *picture, Model *model, int holder, int64_t handle);

// Several pictures' fingerprints are summed.
uint64_t picture_fingerprint(const Picture *picture);
// Without revision and capacities, which a client does not predict.
uint64_t picture_stacks_fingerprint(const Picture *picture);

// Appends what the protocol's state hash covers.
void picture_put_for_hash(const Picture *picture, Buffer *out);
// For a failure's message, so it is never freed.
const char *picture_text(const Picture *picture);

#endif
