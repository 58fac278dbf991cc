// Tickets. The input is read as a whole ticket, and also as a header and a payload on two lines,
// which are encoded here so that mutations reach the JSON.
#include "proto/ticket.h"
#include "fuzz.h"
#include "proto/codec.h"

#include <openssl/evp.h>
#include <string.h>

#define HEADER "{\"alg\":\"HS256\",\"typ\":\"JWT\"}\n"

// What was accepted must survive being made into a ticket again.
static void check_claims(const Claims *claims) {
    REQUIRE(is_name(slice_of(claims->name)));
    REQUIRE(claims->expires_at >= 0 && claims->expires_at <= TICKET_TIME_MAX);
    REQUIRE(claims->not_before >= 0 && claims->not_before <= TICKET_TIME_MAX);
    Buffer ticket = {0};
    Slice signed_part;
    Digest signature;
    Claims again;
    ticket_make(&ticket, slice_of(DEV_SECRET), claims);
    REQUIRE(ticket_split(buffer_slice(&ticket), &signed_part, &signature));
    Digest expected = digest_hmac(slice_of(DEV_SECRET), signed_part);
    REQUIRE(memcmp(signature.bytes, expected.bytes, sizeof expected.bytes) == 0);
    REQUIRE(ticket_read(signed_part, USUAL_AUDIENCE, &again, &(Problem){0}) &&
            strcmp(again.name, claims->name) == 0);
    REQUIRE(again.role == claims->role && again.creative == claims->creative &&
            again.expires_at == claims->expires_at);
    buffer_free(&ticket);
}

static void read_claims(Slice signed_part) {
    Claims claims;
    if (ticket_read(signed_part, USUAL_AUDIENCE, &claims, &(Problem){0})) {
        check_claims(&claims);
    }
}

static void put_base64url(Buffer *out, Slice bytes) {
    uint8_t *digits = alloc_zeroed(bytes.size + 3, 2);
    EVP_EncodeBlock(digits, bytes.data, (int)bytes.size);
    for (const uint8_t *digit = digits; *digit && *digit != '='; digit++) {
        buffer_put(out, *digit == '+' ? '-' : *digit == '/' ? '_' : *digit, 1);
    }
    free(digits);
}

void fuzz_one(Slice input) {
    Slice signed_part = input;
    Digest signature;
    read_claims(ticket_split(input, &signed_part, &signature) ? signed_part : input);

    const uint8_t *line_end = input.size ? memchr(input.data, '\n', input.size) : NULL;
    if (line_end) {
        Slice header = {input.data, (size_t)(line_end - input.data)};
        Buffer encoded = {0};
        put_base64url(&encoded, header);
        buffer_put(&encoded, '.', 1);
        put_base64url(&encoded, slice_from(input, header.size + 1));
        read_claims(buffer_slice(&encoded));
        buffer_free(&encoded);
    }
}

void fuzz_write_seeds(void) {
    Buffer seed = {0};
    ticket_make(&seed, slice_of(DEV_SECRET), &(Claims){.name = "alice", .expires_at = 1});
    seed_save(&seed);
    seed_save_text(HEADER "{\"sub\":\"world\",\"role\":\"game\",\"exp\":1900000000}");
    seed_save_text(HEADER "{\"sub\":\"Zo\\u00eb \\ud83d\\ude00\",\"role\":\"player\",\"exp\":2.5e9,"
                          "\"nbf\":0,\"creative\":true,\"aud\":[null,{\"a\":false}]}");
    seed_save_text("{\"alg\":\"none\",\"crit\":[\"exp\"]}\n{\"sub\":\"a\",\"sub\":\"b\"}");
}
