#include "edits.h"

#include "proto/codec.h"

enum { FUTURE_SECTION = 300, FUTURE_REASON = 1000, FUTURE_CAUSE = 200, HEADER_BYTES = 6 };

typedef void SectionWriter(Buffer *out, Section *section);

static void rewrite(Buffer *sections, SectionWriter *write) {
    Buffer out = {0};
    for (Reader reader = reader_of(buffer_slice(sections)); reader.rest.size;) {
        Section section;
        REQUIRE(wire_get(&reader, &section) == REASON_OK);
        write(&out, &section);
    }
    buffer_free(sections);
    *sections = out;
}

// Each later field that this version knows is empty here, and so was left out.
static void put_skipped_later_fields(Buffer *out, const Section *section) {
    for (const Field *field = section_fields(section->type); field->name; field++) {
        if (wire_ends_before(field, &section->challenge)) {
            REQUIRE(field->kind == FIELD_NAME || field->kind == FIELD_IDENTITIES ||
                    field->kind == FIELD_AGES);
            buffer_put(out, 0, field->kind == FIELD_NAME ? 1 : 2);
        }
    }
}

static void write_future(Buffer *out, Section *section) {
    if (section->type == SECTION_CHALLENGE) {
        section->challenge.newest_version++;
    } else if (section->type == SECTION_ANSWER && section->answer.reason) {
        section->answer.reason = FUTURE_REASON;
    } else if (section->type == SECTION_CLOSED) {
        section->closed.reason = FUTURE_REASON;
    } else if (section->type == SECTION_SNAPSHOT && section->snapshot.cause == CAUSE_OTHER) {
        section->snapshot.cause = FUTURE_CAUSE;
    }
    bool is_challenge = section->type == SECTION_CHALLENGE;
    if (!is_challenge) {
        buffer_put(out, FUTURE_SECTION, 2);
        buffer_put_sized(out, slice_of("a new section"), 4);
    }
    size_t start = out->size;
    wire_put(out, section);
    put_skipped_later_fields(out, section);
    buffer_append(out, slice_of("a later field"));
    buffer_put_at(out, start + 2, out->size - start - HEADER_BYTES, 4);
}

void edit_into_future(Buffer *sections) {
    rewrite(sections, write_future);
}

static void offer_only(Buffer *challenge, uint64_t version) {
    buffer_put_at(challenge, HEADER_BYTES, version, 2);
    buffer_put_at(challenge, HEADER_BYTES + 2, version, 2);
}

void edit_to_version_1(Buffer *sections) {
    offer_only(sections, 1);
}

void edit_to_version_3(Buffer *sections) {
    offer_only(sections, 3);
}

static void write_wrong_checksum(Buffer *out, Section *section) {
    if (section->type == SECTION_PATCH) {
        section->patch.checksum++;
    }
    wire_put(out, section);
}

void edit_checksums(Buffer *sections) {
    rewrite(sections, write_wrong_checksum);
}

static void write_wrong_base(Buffer *out, Section *section) {
    if (section->type == SECTION_CHANGES) {
        section->changes.base--;
    }
    wire_put(out, section);
}

void edit_bases(Buffer *sections) {
    rewrite(sections, write_wrong_base);
}

void edit_to_shutdown(Buffer *sections) {
    sections->size = 0;
    WIRE_PUT(sections, GOODBYE, goodbye, REASON_SHUTTING_DOWN, .final = false);
}

void edit_away(Buffer *sections) {
    sections->size = 0;
}
