// What the suite needs of a kit, written for the C library: making the calls that it names, and
// putting the mirror and the events in its words. ../README.md defines all three.
#ifndef COFFER_CONFORMANCE_KIT_H
#define COFFER_CONFORMANCE_KIT_H

#include "base/alloc.h"
#include "base/json.h"
#include "coffer.h"

typedef struct {
    CofferRequest request;
    char verb[16];
} Asked;

// Start with the client, and all else zero.
typedef struct {
    CofferClient *client;
    LIST(Asked) asked;
} Kit;

void kit_call(Kit *kit, const char *call);
void kit_free(Kit *kit);

// These add lines to a JSON array. The first adds none for an event that the suite does not name.
void kit_describe_event(const Kit *kit, const CofferEvent *event, cJSON *lines);
void kit_describe_mirror(const Kit *kit, cJSON *lines);
// A line for each thing that the client's message asks.
void describe_sent(Slice sections, cJSON *lines);

// Compares two arrays of lines, in any order, and prints what only one of them has.
bool lines_agree(const char *what, const cJSON *expected, const cJSON *found);
// It ends the program if the file is not JSON.
cJSON *read_json_file(const char *path);

#endif
