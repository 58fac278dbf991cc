#include "web/target.h"

#include <ctype.h>
#include <http_parser.h>
#include <openssl/crypto.h>

// Takes all before the first `end` off the front, or everything if there is none. `end` is dropped.
static Slice take_until(Slice *text, char end) {
    const uint8_t *found = text->size ? memchr(text->data, end, text->size) : NULL;
    Slice taken = {text->data, found ? (size_t)(found - text->data) : text->size};
    *text = slice_from(*text, taken.size + (found != NULL));
    return taken;
}

static bool decode(Slice *text, bool is_in_query) {
    uint8_t *out = (uint8_t *)text->data;
    size_t size = 0;
    for (size_t i = 0; i < text->size; i++) {
        int byte = is_in_query && text->data[i] == '+' ? ' ' : text->data[i];
        if (byte == '%') {
            if (i + 2 >= text->size || !isxdigit(text->data[i + 1]) ||
                !isxdigit(text->data[i + 2])) {
                return false;
            }
            byte = OPENSSL_hexchar2int(text->data[i + 1]) * 16 +
                   OPENSSL_hexchar2int(text->data[i + 2]);
            i += 2;
        }
        if (byte == 0) {
            return false;
        }
        out[size++] = (uint8_t)byte;
    }
    text->size = size;
    return true;
}

static const char *read_query(Slice query, WebRequest *request, WebParameter *parameters) {
    while (query.size) {
        Slice value = take_until(&query, '&');
        if (value.size == 0) {
            continue;
        }
        if (request->parameter_count == PARAMETERS_MAX) {
            return "the query has too many parameters";
        }
        Slice name = take_until(&value, '=');
        if (!decode(&name, true) || !decode(&value, true)) {
            return "the query has a bad percent-encoding";
        }
        parameters[request->parameter_count++] = (WebParameter){name, value};
    }
    return NULL;
}

static Slice part_of(Slice target, const struct http_parser_url *url,
                     enum http_parser_url_fields field) {
    return (Slice){target.data + url->field_data[field].off, url->field_data[field].len};
}

const char *target_decode(Slice target, WebRequest *request,
                          WebParameter parameters[PARAMETERS_MAX]) {
    struct http_parser_url url = {0};
    bool is_url = http_parser_parse_url((const char *)target.data, target.size, false, &url) == 0;
    request->path = part_of(target, &url, UF_PATH);
    if (!is_url || !slice_starts_with(request->path, "/") ||
        memchr(target.data, '#', target.size)) {
        return "the target is no path";
    }
    Slice rest = target;
    if (slice_strip(&rest, "http://") || slice_strip(&rest, "https://")) {
        request->host = take_until(&rest, '/');
    } else if (request->path.data != target.data) {
        return "the target is no path";
    }
    request->parameters = parameters;
    if (!decode(&request->path, false)) {
        return "the path has a bad percent-encoding";
    }
    return read_query(part_of(target, &url, UF_QUERY), request, parameters);
}
