// The wire's numbers, sections, cryptography and tickets. All in this folder follows
// proto/README.md and uses none of the product's protocol code, so it also proves that the page is
// enough.
#ifndef COFFER_RAW_WIRE_H
#define COFFER_RAW_WIRE_H

#include "base/bytes.h"

enum {
    RAW_VERSION = 2,
    RAW_KEY_BYTES = 32,
    RAW_NONCE_BYTES = 32,
    RAW_SESSION_BYTES = 16,
    RAW_TAG_BYTES = 16,
    RAW_SECTION_HEADER_BYTES = 6,
    RAW_MAX_MESSAGE_BYTES = 16 * 1024,
    RAW_MAX_CLAIMS_BYTES = 4096,
    RAW_MAX_NAME_BYTES = 64,
    RAW_MAX_UNANSWERED = 256,
    RAW_CHALLENGE_BYTES = RAW_SECTION_HEADER_BYTES + 4 + RAW_NONCE_BYTES,
    RAW_CATALOG_PART_TEXT_BYTES = 65536,
};

typedef enum {
    RAW_CHALLENGE = 1,
    RAW_WELCOME = 2,
    RAW_CATALOG = 3,
    RAW_CATALOG_PART = 4,
    RAW_ANSWER = 5,
    RAW_SNAPSHOT = 6,
    RAW_GOODBYE = 31,
    RAW_LOGIN = 32,
    RAW_FETCH = 33,
    RAW_JOIN = 34,
    RAW_REQUEST = 35,
    RAW_GUARD = 36,
    RAW_UPDATE_PART = 42,
    RAW_FROM_THE_FUTURE = 1100, // an operation, by its number
} RawSection;

typedef enum { RAW_BY_CLIENT, RAW_BY_SERVER } RawSender;

typedef struct {
    uint8_t bytes[RAW_KEY_BYTES];
} RawKey;

typedef struct {
    Buffer claims; // the owner frees it
    RawKey signature;
} RawTicket;

// Returns where the section starts, for raw_section_end once its fields are written.
size_t raw_section_begin(Buffer *message, unsigned type);
void raw_section_end(Buffer *message, size_t start);
// The fields of the first section of that type. The reader has failed if there is none.
Reader raw_section_find(Slice message, unsigned type);

// Signs the two JSON texts with HMAC-SHA256, whatever they say.
RawTicket raw_ticket_sign(const char *secret, const char *header, const char *payload);
RawTicket raw_ticket_for(const char *secret, const char *name, const char *role);

RawKey raw_connection_key(const RawKey *signature, Slice challenge, Slice login);
// Encrypts or decrypts in place.
void raw_cipher(const RawKey *key, RawSender sender, uint64_t counter, Buffer *body);
// Its first RAW_TAG_BYTES are the tag.
RawKey raw_tag(const RawKey *key, RawSender sender, uint64_t counter, Slice body);
// Appends the text of a catalog's part.
void raw_inflate(Buffer *text, Slice gzip);
uint64_t raw_catalog_hash(Slice text);

#endif
