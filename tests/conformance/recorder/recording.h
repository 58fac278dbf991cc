// Writes down one client's connections to a real engine: each message that it gets, and what the C
// library then sends, tells the game and holds.
#ifndef COFFER_CONFORMANCE_RECORDING_H
#define COFFER_CONFORMANCE_RECORDING_H

#include "kit.h"
#include "memory_world.h"
#include "wiretap.h"

typedef struct Recording Recording;

struct Recording {
    MemoryWorld *world;
    Guest *subject;
    Kit kit;            // the subject's
    CofferClient *game; // which sets the scene, and is not recorded

    // Changes a message of the server's before the subject gets it, to make one that today's server
    // would not send. May be NULL.
    void (*edit)(Buffer *sections);
    bool alters_next;  // message on its way, so that its tag is wrong
    size_t part_bytes; // if not 0, updates come in parts of this size

    // The subject and the engine each have their own keys with the recording, which is between
    // them.
    Wiretap subject_side;
    Seal engine_side;
    Buffer engine_challenge;

    cJSON *sends; // since the last step
    cJSON *mirror;
    Buffer steps;
};

typedef struct {
    const char *name;
    const char *about;
    void (*tell)(Recording *recording);
    CofferRole role;
    unsigned updates;          // that the subject asks the engine for
    Catalog *(*catalog)(void); // NULL for the suite's
} Story;

// Ends with one that has no name.
extern const Story STORIES[];

// The suite's catalog. `find` is replaced by `put` in its text, unless it is NULL.
Catalog *suite_catalog(const char *find, const char *put);
// That of living.json, in which things take time.
Catalog *living_catalog(void);
// Replaces the first `find`, which must be there.
void buffer_replace(Buffer *text, const char *find, const char *put);

// Appends the JSON of the story's recording.
void recording_make(Buffer *out, const Story *story);

// For a story. Each lets the world settle, unless the subject is cut off.
void record_call(Recording *recording, const char *call);
void record_frames(Recording *recording, int frames);
// Lets the requests of the game and of other guests run.
void record_settle(Recording *recording);
// Waits until the subject has dialled again, and is in.
void record_return(Recording *recording);

#endif
