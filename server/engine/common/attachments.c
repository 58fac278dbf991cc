#include "common/attachments.h"

#include "base/alloc.h"
#include "base/require.h"

void *attachment_add(Attachments *attachments, const AttachmentType *type) {
    REQUIRE(type->size > 0 && attachment_find(attachments, type) == NULL);
    Attachment **first = &attachments->buckets[attachment_bucket(type)];
    Attachment *attachment = alloc_zeroed(1, sizeof(Attachment) + type->size);
    attachment->type = type;
    attachment->next = *first;
    *first = attachment;
    return attachment->state;
}

void attachments_free(Attachments *attachments) {
    for (size_t i = 0; i < ATTACHMENT_BUCKETS; i++) {
        while (attachments->buckets[i]) {
            Attachment *attachment = attachments->buckets[i];
            attachments->buckets[i] = attachment->next;
            if (attachment->type->release) {
                attachment->type->release(attachment->state);
            }
            free(attachment);
        }
    }
}
