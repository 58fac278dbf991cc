// State that a module keeps on an object that is not its own: the engine, a connection or an owner.
// The object carries it without knowing what it is, and frees it when it goes. For example:
//
//     static const AttachmentType COOLDOWN = {sizeof(Cooldown)};
//     Cooldown *cooldown = attachment_get(&owner->attachments, &COOLDOWN);
#ifndef COFFER_ATTACHMENTS_H
#define COFFER_ATTACHMENTS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t size;
    // Frees what the state points to, and may be NULL. It must touch nothing else, since an engine
    // that has failed frees everything in any order.
    void (*release)(void *state);
} AttachmentType;

typedef struct Attachment {
    const AttachmentType *type;
    struct Attachment *next;
    long double state[]; // aligned for any type; MSVC's C lacks the standard's name for that
} Attachment;

enum { ATTACHMENT_BUCKETS = 8 };

// A small hash table by type. All zeros is none.
typedef struct {
    Attachment *buckets[ATTACHMENT_BUCKETS];
} Attachments;

static inline size_t attachment_bucket(const AttachmentType *type) {
    return (uintptr_t)type / sizeof *type % ATTACHMENT_BUCKETS;
}

// NULL if it has not been added.
static inline void *attachment_find(const Attachments *attachments, const AttachmentType *type) {
    for (Attachment *each = attachments->buckets[attachment_bucket(type)]; each;
         each = each->next) {
        if (each->type == type) {
            return each->state;
        }
    }
    return NULL;
}

// For a type that is not there yet. The state is all zeros, and never moves.
void *attachment_add(Attachments *attachments, const AttachmentType *type);

// Adds it if need be.
static inline void *attachment_get(Attachments *attachments, const AttachmentType *type) {
    void *state = attachment_find(attachments, type);
    return state ? state : attachment_add(attachments, type);
}

void attachments_free(Attachments *attachments);

#endif
