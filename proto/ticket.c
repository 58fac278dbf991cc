#include "proto/ticket.h"

#include "base/json.h"
#include "base/text.h"
#include "proto/codec.h"

#include <string.h>

// Base64 and its form for URLs differ in two digits.
static uint8_t translate_digit(uint8_t digit, const char *from, const char *to) {
    const char *found = digit ? strchr(from, digit) : NULL;
    return found ? (uint8_t)to[found - from] : digit;
}

static void put_base64url(Buffer *out, Slice bytes) {
    size_t start = out->size;
    base64_encode(bytes, buffer_extend(out, BASE64_DIGITS(bytes.size)));
    out->size = start + (bytes.size * 4 + 2) / 3;
    for (uint8_t *digit = out->data + start; digit < out->data + out->size; digit++) {
        *digit = translate_digit(*digit, "+/", "-_");
    }
}

static bool is_base64_digit(uint8_t digit) {
    return (digit >= 'A' && digit <= 'Z') || (digit >= 'a' && digit <= 'z') ||
           (digit >= '0' && digit <= '9') || digit == '+' || digit == '/';
}

static bool get_base64url(Buffer *out, Slice text) {
    Buffer digits = {0};
    bool valid = text.size % 4 != 1;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t digit = translate_digit(text.data[i], "-_", "+/");
        valid = valid && is_base64_digit(digit);
        buffer_put(&digits, digit, 1);
    }
    if (valid) {
        // Zeros fill the last group, and the bytes that they make are dropped.
        buffer_append(&digits, (Slice){(const uint8_t *)"AA", (4 - text.size % 4) % 4});
        base64_decode(buffer_slice(&digits), buffer_extend(out, digits.size));
        out->size = text.size * 3 / 4;
    }
    buffer_free(&digits);
    return valid;
}

const char *role_name(Role role) {
    static const char *const NAMES[ROLE_COUNT] = {"player", "game", "support", "viewer"};
    REQUIRE(role < ROLE_COUNT);
    return NAMES[role];
}

static void put_claims(Buffer *out, const Claims *claims) {
    cJSON *payload = cJSON_CreateObject();
    cJSON_AddStringToObject(payload, "sub", claims->name);
    cJSON_AddStringToObject(payload, "role", role_name(claims->role));
    cJSON_AddNumberToObject(payload, "exp", (double)claims->expires_at);
    if (*claims->account) {
        cJSON_AddStringToObject(payload, "account", claims->account);
    }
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

static bool read_time(const cJSON *payload, const char *claim, int64_t *seconds, Problem *problem) {
    const cJSON *value = json_member(payload, claim);
    if (!cJSON_IsNumber(value) || value->valuedouble < 0) {
        return fail(problem, "the ticket's %s must be a number: seconds since 1970", claim);
    }
    if (value->valuedouble > (double)TICKET_TIME_MAX) {
        return fail(problem,
                    "the ticket's %s is past the year 10000; give seconds, not milliseconds",
                    claim);
    }
    *seconds = (int64_t)value->valuedouble;
    return true;
}

static bool read_name(const cJSON *payload, const char *claim, char text[NAME_BYTES_MAX + 1],
                      Problem *problem) {
    Slice name = text_member(payload, claim);
    if (cJSON_IsNumber(json_member(payload, claim))) {
        return fail(problem, "the ticket's %s is a number; give it as a string", claim);
    }
    if (!is_name(name)) {
        return fail(problem,
                    "the ticket's %s must be a string of 1 to %d bytes, without control characters",
                    claim, NAME_BYTES_MAX);
    }
    slice_copy_text(name, text, NAME_BYTES_MAX + 1);
    return true;
}

static bool read_account(const cJSON *payload, Claims *claims, Problem *problem) {
    if (slice_is(text_member(payload, "account"), ERASED_NAME)) {
        return fail(problem, "the ticket's account cannot be " ERASED_NAME);
    }
    return json_is_unset(json_member(payload, "account")) ||
           read_name(payload, "account", claims->account, problem);
}

static bool read_role(const cJSON *payload, Claims *claims, Problem *problem) {
    Slice role = text_member(payload, "role");
    const cJSON *creative = json_member(payload, "creative");
    if (cJSON_IsArray(json_member(payload, "role"))) {
        return fail(problem, "the ticket's role is an array; give one string, such as \"player\"");
    }
    claims->role = ROLE_PLAYER;
    while (claims->role < ROLE_COUNT && !slice_is(role, role_name(claims->role))) {
        claims->role++;
    }
    if (claims->role == ROLE_COUNT) {
        return fail(problem,
                    "the ticket's role must be \"player\", \"game\", \"support\" or \"viewer\"");
    }
    claims->creative = cJSON_IsTrue(creative);
    return creative == NULL || cJSON_IsBool(creative) ||
           fail(problem, "the ticket's creative must be true or false");
}

// RFC 7519, 4.1.3. A backend may sign tokens for its other services with the same secret.
static bool check_audience(const cJSON *payload, const char *audience, Problem *problem) {
    const cJSON *named = json_member(payload, "aud");
    if (named == NULL || audience == NULL || slice_is(text_member(payload, "aud"), audience)) {
        return true;
    }
    for (const cJSON *each = cJSON_IsArray(named) ? named->child : NULL; each; each = each->next) {
        if (slice_is(slice_of(cJSON_GetStringValue(each)), audience)) {
            return true;
        }
    }
    return fail(problem,
                "the ticket's aud does not name \"%s\" (--audience), so it is for another service",
                audience);
}

static bool check_header(const cJSON *header, Problem *problem) {
    Slice algorithm = text_member(header, "alg");
    if (!slice_is(algorithm, "HS256")) {
        bool is_showable = algorithm.size <= 8 && is_name(algorithm);
        return fail(problem, "the ticket's alg is %s; sign it with HS256",
                    is_showable ? (const char *)algorithm.data : "unknown");
    }
    return !json_member(header, "crit") ||
           fail(problem, "the ticket has crit, which is not supported");
}

static bool read_payload(const cJSON *payload, const char *audience, Claims *claims,
                         Problem *problem) {
    *claims = (Claims){0};
    return check_audience(payload, audience, problem) &&
           read_name(payload, "sub", claims->name, problem) &&
           read_account(payload, claims, problem) && read_role(payload, claims, problem) &&
           (!json_member(payload, "nbf") ||
            read_time(payload, "nbf", &claims->not_before, problem)) &&
           read_time(payload, "exp", &claims->expires_at, problem);
}

#define NO_TOKEN "the ticket is no JSON Web Token: three parts of base64url, with each claim once"

bool ticket_read(Slice signed_part, const char *audience, Claims *claims, Problem *problem) {
    Slice encoded_header;
    Slice encoded_payload;
    if (!split_at_last_dot(signed_part, &encoded_header, &encoded_payload)) {
        return fail(problem, NO_TOKEN);
    }
    cJSON *header = read_part(encoded_header);
    cJSON *payload = read_part(encoded_payload);
    bool valid = ((header && payload) || fail(problem, NO_TOKEN)) &&
                 check_header(header, problem) && read_payload(payload, audience, claims, problem);
    cJSON_Delete(header);
    cJSON_Delete(payload);
    return valid;
}

bool ticket_check(Slice ticket, Problem *problem) {
    Slice signed_part;
    if (!split_at_last_dot(text_trim(ticket), &signed_part, &(Slice){0})) {
        return fail(problem, NO_TOKEN);
    }
    if (signed_part.size > CLAIMS_BYTES_MAX) {
        return fail(problem, "the ticket is over %d bytes before its last dot", CLAIMS_BYTES_MAX);
    }
    return ticket_read(signed_part, NULL, &(Claims){0}, problem) &&
           (ticket_split(ticket, &signed_part, &(Digest){0}) ||
            fail(problem, "the ticket's signature is not the 32 bytes of HS256"));
}
