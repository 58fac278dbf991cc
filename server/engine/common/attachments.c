#include "common/attachments.h"

#include "base/alloc.h"
#include "base/require.h"

void *attachment_get(Attachments *attachments, const AttachmentType *type) {
    Attachment **place = &attachments->first;
    while (*place && (*place)->type != type) {
        place = &(*place)->next;
    }
    if (*place == NULL) {
        REQUIRE(type->size > 0);
        *place = alloc_zeroed(1, sizeof(Attachment) + type->size);
        (*place)->type = type;
    }
    return (*place)->state;
}

void attachments_free(Attachments *attachments) {
    while (attachments->first) {
        Attachment *attachment = attachments->first;
        attachments->first = attachment->next;
        if (attachment->type->release) {
            attachment->type->release(attachment->state);
        }
        free(attachment);
    }
}
