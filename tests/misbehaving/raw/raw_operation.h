// An operation as a row of fields, so that a test can put any value into any one of them.
#ifndef COFFER_RAW_OPERATION_H
#define COFFER_RAW_OPERATION_H

#include "base/bytes.h"

enum { RAW_PLAYER_KIND, RAW_CHEST_KIND };

typedef enum {
    RAW_NO_FIELD,
    RAW_FLAG, // an owner's kind too
    RAW_SLOT,
    RAW_IGNORED_SLOT,
    RAW_LIST_LENGTH,
    RAW_CAPACITY,
    RAW_COUNT,
    RAW_COUNT_OR_ZERO,
    RAW_ITEM,
    RAW_RECIPE,
    RAW_SECONDS,
    RAW_HANDLE,
    RAW_NUMBER,
    RAW_TAG_COUNT,
    RAW_HOW, // a target's extent, and an add's excess too
    RAW_KEEP_COUNT,
    RAW_TEXT_LENGTH,
    RAW_NAME,
    RAW_OPTIONAL_NAME,
} RawFieldKind;

typedef struct {
    RawFieldKind kind;
    uint64_t number;
    const char *text;
    size_t text_size; // 0 if the text ends at its first NUL
} RawField;

typedef struct {
    unsigned type;
    RawField fields[16];
} RawOperation;

// clang-format off
#define RAW_PLACE(slot) {RAW_HANDLE, 0}, {RAW_OPTIONAL_NAME}, {RAW_SLOT, (slot)}
#define RAW_NAMED(name) {RAW_NAME, .text = (name)}
#define RAW_PLAYER(name) {RAW_FLAG, RAW_PLAYER_KIND}, RAW_NAMED(name)
#define RAW_ALL_OF(name) RAW_PLAYER(name), {RAW_NUMBER}, {RAW_OPTIONAL_NAME}, {RAW_IGNORED_SLOT}, {RAW_HOW, 2}
#define RAW_NO_TAGS {RAW_FLAG}, {RAW_TAG_COUNT}
// clang-format on

size_t raw_operation_field_count(const RawOperation *operation);
// Appends it as a section.
void raw_operation_put(Buffer *message, const RawOperation *operation);

RawOperation raw_click(uint16_t slot);
RawOperation raw_discard(uint16_t slot, uint32_t count);
RawOperation raw_open(const char *chest);
RawOperation raw_add(const char *player, uint32_t item, uint32_t count);
RawOperation raw_create_public_chest(const char *chest, uint16_t slots);
RawOperation raw_sync(void);
RawOperation raw_recount(const char *item);

#endif
