// An inventory in a form that the model, the wire and a client can all be brought to, by keys.
#ifndef COFFER_SIM_PICTURE_H
#define COFFER_SIM_PICTURE_H

#include "model.h"

// A stack, or the start of a container. A bag's contents follow it, one level deeper.
typedef struct {
    Slice container; // only at a start, whose `count` is the capacity
    int64_t count;
    int64_t serial; // from the model, minus the stack's identity until the server has shown it
    int item;
    int slot;
    int depth;
    int marks;   // as they are sent
    int pointed; // those that a game sees, which are fewer after some changes of the catalog
    bool is_turned;
    bool is_locked;
    TagValues tags;
    int data;
    int bound_to;
    LotAge age;
    int64_t spoils_at_ms; // all that a game sees of its age; 0 if it is not ageing
} Line;

typedef struct {
    int64_t handle;
    int64_t revision;
    Slice layout;
    int64_t selected;
    int own_name;
    int order_count;
    WireOrder orders[QUEUE_LENGTH_MAX];
    size_t count;
    Line lines[CHEST_STACKS_MAX + LETTERS_MAX];
} Picture;

// These two leave out where the units lie. The first gives no serial.
Line line_of_lot(const Lot *lot);
// As the units arrived, or else as they `were`.
Line line_of_moved(const WireMoved *moved, bool were);

void picture_start(Picture *picture, int64_t handle, int64_t revision, Slice layout);
void picture_add(Picture *picture, Line line);
void picture_add_order(Picture *picture, WireOrder order);
void picture_add_lot(Picture *picture, const Model *model, const Lot *lot, int slot);
void picture_of_model(Picture *picture, Model *model, const Sight *sight);
void picture_remove_marks(Picture *picture);

uint64_t picture_wire_fingerprint(const Picture *picture);
// Of what a game sees. Several pictures' fingerprints are summed.
uint64_t picture_fingerprint(const Picture *picture);
// Without revision, capacities and serials, which a client does not predict, and without ages,
// which depend on when a request runs.
uint64_t picture_stacks_fingerprint(const Picture *picture);

uint64_t fingerprint_number(uint64_t before, int64_t number);
uint64_t fingerprint_text(uint64_t before, Slice text);
// Of its tags, its binding and the very bytes of its data.
uint64_t fingerprint_traits(uint64_t before, const Line *line);

// Appends what the protocol's state hash covers.
void picture_put_for_hash(const Picture *picture, const Edition *edition, Buffer *out);
// Takes a stack in that form off the reader.
void picture_read_stack(Picture *picture, Reader *reader, int slot, int depth);
// Gives ages to the stacks from line `first` on, whose `slot` counts those from 0.
void picture_read_ages(Picture *picture, size_t first, Packed ages);
// These are for a failure's message, so they are never freed.
const char *line_text(const Line *line);
const char *picture_text(const Picture *picture);

#endif
