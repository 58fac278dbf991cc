// A stack, as the model has it.
#ifndef COFFER_SIM_LOT_H
#define COFFER_SIM_LOT_H

#include "traits.h"

typedef struct Rack Rack;

// What the rules ask of units that are on their way to a slot. All zeros suits new units, and is
// what a stack has while it lies anywhere.
typedef struct {
    int16_t holder; // these two of the container that they have left
    uint8_t duty;
    bool binds_nothing;
    bool ignores_cursor;
} Journey;

// All zeros is none.
typedef struct {
    int64_t time_ms; // when it spoils or, with SLOWING_STOPPED, what it has left
    int slowing;
} LotAge;

// The empty one is all zeros.
typedef struct {
    int64_t count;
    Rack *contents; // of an item that is a bag in some edition
    int item;
    int identity; // stands for its serial, which the server chooses; 0 for none
    int marks;    // a bit for each belt slot, and IN_HAND
    bool is_turned;
    Journey journey;
    TagValues tags;
    int data;
    int bound_to;
    LotAge age;
} Lot;

struct Rack {
    int room;
    int used; // all from here on are empty
    Lot lots[];
};

#endif
