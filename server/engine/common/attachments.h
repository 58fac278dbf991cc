// State that a module keeps on an object that is not its own: the engine, a connection or an owner.
// The object carries it without knowing what it is, and frees it when it goes. For example:
//
//     static const AttachmentType COOLDOWN = {sizeof(Cooldown)};
//     Cooldown *cooldown = attachment_get(&owner->attachments, &COOLDOWN);
#ifndef COFFER_ATTACHMENTS_H
#define COFFER_ATTACHMENTS_H

#include <stddef.h>

typedef struct {
    size_t size;
    // Frees what the state points to, and may be NULL. It must touch nothing else, since an engine
    // that has failed frees everything in any order.
    void (*release)(void *state);
} AttachmentType;

typedef struct Attachment {
    const AttachmentType *type;
    struct Attachment *next;
    max_align_t state[];
} Attachment;

// All zeros is none.
typedef struct {
    Attachment *first;
} Attachments;

// NULL unless attachment_get has made it.
static inline void *attachment_find(const Attachments *attachments, const AttachmentType *type) {
    for (Attachment *each = attachments->first; each; each = each->next) {
        if (each->type == type) {
            return each->state;
        }
    }
    return NULL;
}

// Makes it, as all zeros, if it is not there yet. It never moves.
void *attachment_get(Attachments *attachments, const AttachmentType *type);
void attachments_free(Attachments *attachments);

#endif
