#include "raw_wire.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <string.h>
#include <time.h>

#define ZLIB_CONST
#include <zlib.h>

size_t raw_section_begin(Buffer *message, unsigned type) {
    size_t start = message->size;
    buffer_put(message, type, 2);
    buffer_put(message, 0, 4);
    return start;
}

void raw_section_end(Buffer *message, size_t start) {
    buffer_put_at(message, start + 2, message->size - start - RAW_SECTION_HEADER_BYTES, 4);
}

Reader raw_section_find(Slice message, unsigned type) {
    for (Reader sections = reader_of(message); sections.rest.size > 0;) {
        uint64_t found = reader_int(&sections, 2);
        Slice fields = reader_sized(&sections, 4);
        REQUIRE(!sections.failed);
        if (found == type) {
            return reader_of(fields);
        }
    }
    return (Reader){.failed = true};
}

static RawKey hmac(Slice key, const Buffer *text) {
    RawKey digest;
    REQUIRE(
        HMAC(EVP_sha256(), key.data, (int)key.size, text->data, text->size, digest.bytes, NULL));
    return digest;
}

static void put_base64url(Buffer *out, Slice bytes) {
    Buffer padded = {0};
    int size =
        EVP_EncodeBlock(buffer_extend(&padded, bytes.size * 2 + 4), bytes.data, (int)bytes.size);
    for (int i = 0; i < size && padded.data[i] != '='; i++) {
        uint8_t digit = padded.data[i] == '+' ? '-' : padded.data[i];
        buffer_put(out, digit == '/' ? '_' : digit, 1);
    }
    buffer_free(&padded);
}

RawTicket raw_ticket_sign(const char *secret, const char *header, const char *payload) {
    RawTicket ticket = {0};
    put_base64url(&ticket.claims, slice_of(header));
    buffer_put(&ticket.claims, '.', 1);
    put_base64url(&ticket.claims, slice_of(payload));
    ticket.signature = hmac((Slice){(const uint8_t *)secret, strlen(secret)}, &ticket.claims);
    return ticket;
}

RawTicket raw_ticket_for(const char *secret, const char *name, const char *role) {
    Buffer payload = {0};
    buffer_printf(&payload, "{\"sub\":\"%s\",\"role\":\"%s\",\"exp\":%lld}", name, role,
                  (long long)time(NULL) + 600);
    RawTicket ticket = raw_ticket_sign(secret, "{\"alg\":\"HS256\"}", buffer_text(&payload));
    buffer_free(&payload);
    return ticket;
}

RawKey raw_connection_key(const RawKey *signature, Slice challenge, Slice login) {
    Buffer text = {0};
    buffer_append(&text, slice_of("coffer connection key"));
    buffer_append(&text, challenge);
    buffer_append(&text, login);
    RawKey key = hmac(SLICE_OF_ARRAY(signature->bytes), &text);
    buffer_free(&text);
    return key;
}

static RawKey derived_key(const RawKey *key, RawSender sender, const char *purpose) {
    Buffer label = {0};
    buffer_printf(&label, "%s %s", sender == RAW_BY_CLIENT ? "client" : "server", purpose);
    RawKey derived = hmac(SLICE_OF_ARRAY(key->bytes), &label);
    buffer_free(&label);
    return derived;
}

void raw_cipher(const RawKey *key, RawSender sender, uint64_t counter, Buffer *body) {
    RawKey cipher_key = derived_key(key, sender, "cipher");
    uint8_t first_block[16] = {0};
    bytes_set(first_block, counter, 8);
    EVP_CIPHER_CTX *context = EVP_CIPHER_CTX_new();
    int size = 0;
    REQUIRE(EVP_EncryptInit_ex2(context, EVP_aes_128_ctr(), cipher_key.bytes, first_block, NULL));
    REQUIRE(EVP_EncryptUpdate(context, body->data, &size, body->data, (int)body->size));
    EVP_CIPHER_CTX_free(context);
}

RawKey raw_tag(const RawKey *key, RawSender sender, uint64_t counter, Slice body) {
    RawKey tag_key = derived_key(key, sender, "tag");
    Buffer text = {0};
    buffer_put(&text, counter, 8);
    buffer_append(&text, body);
    RawKey tag = hmac(SLICE_OF_ARRAY(tag_key.bytes), &text);
    buffer_free(&text);
    return tag;
}

void raw_inflate(Buffer *text, Slice gzip) {
    z_stream stream = {.next_in = gzip.data,
                       .avail_in = (uInt)gzip.size,
                       .next_out = buffer_extend(text, RAW_CATALOG_PART_TEXT_BYTES),
                       .avail_out = RAW_CATALOG_PART_TEXT_BYTES};
    REQUIRE(inflateInit2(&stream, 16 + MAX_WBITS) == Z_OK);
    REQUIRE(inflate(&stream, Z_FINISH) == Z_STREAM_END);
    text->size -= stream.avail_out;
    inflateEnd(&stream);
}

uint64_t raw_catalog_hash(Slice text) {
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256(text.data, text.size, digest);
    Reader reader = reader_of(SLICE_OF_ARRAY(digest));
    return reader_int(&reader, 8) & INT64_MAX;
}
