// Group commit. Patches and messages collect in the open group while the one before it is saved.
// A group's messages leave only when it and all before it are saved, so nobody sees unsaved state.
// A commit that fails may or may not have been saved, so it fails the engine for good.
#ifndef COFFER_COMMITS_H
#define COFFER_COMMITS_H

#include "common/context.h"

typedef struct Commits Commits;

Commits *commits_create(void);
void commits_destroy(Commits *commits);

// The open group's.
Patches *commits_patches(Engine *engine);
void commits_erase(Engine *engine, Slice key);
// Leaves a note for other worlds' nodes, if the key and the store are shared.
void commits_leave_note(Engine *engine, Slice key, Note note, Slice text);

// Takes any job but a commit, which will see all that the engine has changed so far. `finished`
// gets the engine and the job, unless the engine has failed by then.
void commits_read(Engine *engine, StoreJob *job, void (*finished)(void *engine, StoreJob *job));

typedef struct {
    LinkId link;
    size_t size;        // of its message; 0 for a close
    Reason close;       // why, if it is one
    int64_t arrived_us; // when the request that it answers did, or -1
} Output;

// To send a message, append its bytes to the first, and then pass its output to the second.
Buffer *commits_messages(Engine *engine);
void commits_add_output(Engine *engine, Output output);
size_t commits_count_outputs(const Engine *engine);

bool commits_are_saving(const Engine *engine);
bool commits_are_idle(const Engine *engine);
// The open group ends in one of these two ways, while none is being saved. The first tells which.
bool commits_need_saving(const Engine *engine);
void commits_save_open(Engine *engine);
void commits_release_open(Engine *engine);

#endif
