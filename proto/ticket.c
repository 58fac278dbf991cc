#include "ticket.h"

#include "codec.h"
#include "json.h"
#include "text.h"

#include <openssl/evp.h>
#include <string.h>

static void put_base64url(Buffer *out, Slice bytes) {
    size_t start = out->size;
    EVP_EncodeBlock(buffer_extend(out, (bytes.size + 2) / 3 * 4), bytes.data, (int)bytes.size);
    out->size = start + (bytes.size * 4 + 2) / 3;
    for (uint8_t *digit = out->data + start; digit < out->data + out->size; digit++) {
        *digit = *digit == '+' ? '-' : *digit == '/' ? '_' : *digit;
    }
}

static bool get_base64url(Buffer *out, Slice text) {
    Buffer padded = {0};
    for (size_t i = 0; i < text.size; i++) {
        uint8_t digit = text.data[i];
        buffer_put(&padded, digit == '-' ? '+' : digit == '_' ? '/' : digit, 1);
    }
    buffer_append(&padded, (Slice){(const uint8_t *)"===", (4 - text.size % 4) % 4});
    int size = EVP_DecodeBlock(buffer_extend(out, padded.size), (uint8_t *)buffer_text(&padded),
                               (int)padded.size);
    bool whole = size >= 0 && (size_t)size == padded.size / 4 * 3 && text.size % 4 != 1;
    out->size = whole ? text.size * 3 / 4 : 0;
    buffer_free(&padded);
    return whole;
}

static void put_claims(Buffer *out, const Claims *claims) {
    cJSON *payload = cJSON_CreateObject();
    cJSON_AddStringToObject(payload, "sub", claims->name);
    cJSON_AddStringToObject(payload, "role", claims->role == ROLE_GAME ? "game" : "player");
    cJSON_AddNumberToObject(payload, "exp", (double)claims->expires_at);
    if (claims->creative) {
        cJSON_AddTrueToObject(payload, "creative");
    }
    Buffer text = {0};
    json_print(&text, payload);
    put_base64url(out, buffer_slice(&text));
    buffer_free(&text);
    cJSON_Delete(payload);
}

void ticket_make(Buffer *out, Slice secret, const Claims *claims) {
    size_t start = out->size;
    put_base64url(out, slice_of("{\"alg\":\"HS256\",\"typ\":\"JWT\"}"));
    buffer_put(out, '.', 1);
    put_claims(out, claims);
    Digest signature = digest_hmac(secret, slice_from(buffer_slice(out), start));
    buffer_put(out, '.', 1);
    put_base64url(out, SLICE_OF_ARRAY(signature.bytes));
}

static bool split_at_last_dot(Slice text, Slice *before, Slice *after) {
    for (size_t i = text.size; i-- > 0;) {
        if (text.data[i] == '.') {
            *before = (Slice){text.data, i};
            *after = slice_from(text, i + 1);
            return true;
        }
    }
    return false;
}

bool ticket_split(Slice ticket, Slice *signed_part, Digest *signature) {
    Slice encoded;
    Buffer decoded = {0};
    bool valid = split_at_last_dot(text_trim(ticket), signed_part, &encoded) &&
                 signed_part->size > 0 && signed_part->size <= CLAIMS_BYTES_MAX &&
                 get_base64url(&decoded, encoded) && decoded.size == sizeof signature->bytes;
    if (valid) {
        memcpy(signature->bytes, decoded.data, decoded.size);
    }
    buffer_free(&decoded);
    return valid;
}

static cJSON *read_part(Slice encoded) {
    Buffer text = {0};
    Problem ignored;
    cJSON *part = get_base64url(&text, encoded) ? json_parse(buffer_slice(&text), &ignored) : NULL;
    buffer_free(&text);
    if (part && json_repeated_member(part, false)) {
        cJSON_Delete(part);
        return NULL;
    }
    return part;
}

static Slice text_member(const cJSON *object, const char *name) {
    return slice_of(cJSON_GetStringValue(json_member(object, name)));
}

static bool read_time(const cJSON *value, int64_t *seconds) {
    if (!cJSON_IsNumber(value) || value->valuedouble < 0 ||
        value->valuedouble > (double)TICKET_TIME_MAX) {
        return false;
    }
    *seconds = (int64_t)value->valuedouble;
    return true;
}

static bool read_payload(const cJSON *payload, Claims *claims) {
    Slice name = text_member(payload, "sub");
    Slice role = text_member(payload, "role");
    const cJSON *creative = json_member(payload, "creative");
    const cJSON *not_before = json_member(payload, "nbf");
    if (!is_name(name)) {
        return false;
    }
    *claims = (Claims){.role = slice_is(role, "game") ? ROLE_GAME : ROLE_PLAYER,
                       .creative = cJSON_IsTrue(creative)};
    slice_copy_text(name, claims->name, sizeof claims->name);
    return (claims->role == ROLE_GAME || slice_is(role, "player")) &&
           (creative == NULL || cJSON_IsBool(creative)) &&
           (not_before == NULL || read_time(not_before, &claims->not_before)) &&
           read_time(json_member(payload, "exp"), &claims->expires_at);
}

bool ticket_read(Slice signed_part, Claims *claims) {
    Slice encoded_header;
    Slice encoded_payload;
    if (!split_at_last_dot(signed_part, &encoded_header, &encoded_payload)) {
        return false;
    }
    cJSON *header = read_part(encoded_header);
    cJSON *payload = read_part(encoded_payload);
    bool valid = slice_is(text_member(header, "alg"), "HS256") && !json_member(header, "crit") &&
                 read_payload(payload, claims);
    cJSON_Delete(header);
    cJSON_Delete(payload);
    return valid;
}
