#include "raw_operation.h"

#include "base/alloc.h"
#include "raw_wire.h"

static const uint8_t number_widths[] = {
    [RAW_FLAG] = 1,    [RAW_SLOT] = 2,          [RAW_LIST_LENGTH] = 2, [RAW_CAPACITY] = 2,
    [RAW_COUNT] = 4,   [RAW_COUNT_OR_ZERO] = 4, [RAW_ITEM] = 4,        [RAW_RECIPE] = 4,
    [RAW_SECONDS] = 4, [RAW_HANDLE] = 8,        [RAW_NUMBER] = 8,      [RAW_TAG_COUNT] = 2,
    [RAW_HOW] = 1,     [RAW_KEEP_COUNT] = 2,    [RAW_TEXT_LENGTH] = 4, [RAW_IGNORED_SLOT] = 2};

size_t raw_operation_field_count(const RawOperation *operation) {
    size_t count = 0;
    while (count < COUNT_OF(operation->fields) && operation->fields[count].kind != RAW_NO_FIELD) {
        count++;
    }
    return count;
}

static void put_field(Buffer *message, const RawField *field) {
    if (field->kind != RAW_NAME && field->kind != RAW_OPTIONAL_NAME) {
        buffer_put(message, field->number, number_widths[field->kind]);
    } else if (field->text_size > 0) {
        buffer_put_sized(message, (Slice){(const uint8_t *)field->text, field->text_size}, 1);
    } else {
        buffer_put_sized(message, slice_of(field->text), 1);
    }
}

void raw_operation_put(Buffer *message, const RawOperation *operation) {
    size_t start = raw_section_begin(message, operation->type);
    for (size_t i = 0; i < raw_operation_field_count(operation); i++) {
        put_field(message, &operation->fields[i]);
    }
    raw_section_end(message, start);
}

RawOperation raw_click(uint16_t slot) {
    return (RawOperation){64, {RAW_PLACE(slot), {RAW_FLAG, 0}}};
}

RawOperation raw_discard(uint16_t slot, uint32_t count) {
    return (RawOperation){71, {RAW_PLACE(slot), {RAW_COUNT, count}, {RAW_FLAG, 0}}};
}

RawOperation raw_open(const char *chest) {
    return (RawOperation){73, {RAW_NAMED(chest)}};
}

RawOperation raw_add(const char *player, uint32_t item, uint32_t count) {
    return (RawOperation){
        128, {RAW_ALL_OF(player), {RAW_ITEM, item}, {RAW_COUNT, count}, {RAW_HOW, 1}, RAW_NO_TAGS}};
}

RawOperation raw_create_public_chest(const char *chest, uint16_t slots) {
    return (RawOperation){
        130,
        {RAW_NAMED(chest), {RAW_CAPACITY, slots}, {RAW_FLAG, 1}, {RAW_OPTIONAL_NAME}, {RAW_FLAG}}};
}

RawOperation raw_sync(void) {
    return (RawOperation){192, {{RAW_FLAG, 1}}};
}

RawOperation raw_recount(const char *item) {
    return (RawOperation){207, {RAW_NAMED(item)}};
}
