// Puts the comments of coffer.h in the names that JavaScript has.
#include "generator/web_types.h"

#include <ctype.h>

static WebName translate(WebName word) {
    HEADER_EACH (declaration, public_headers()) {
        if (declaration->kind == C_FUNCTION && strcmp(declaration->name, word.text) == 0 &&
            c_type_is(declaration->type, "CofferRequest")) {
            return web_named("`%s`", web_name(word.text).text);
        }
        LIST_EACH (i, declaration->enumerators) {
            const CEnumerator *enumerator = &declaration->enumerators.at[i];
            if (strcmp(enumerator->name, word.text) == 0) {
                return declaration->kind == C_ENUM
                           ? web_named("'%s'", web_enumerator(declaration, enumerator).text)
                           : web_named("`%s`", word.text + strlen("COFFER_"));
            }
        }
    }
    return strcmp(word.text, "NULL") == 0 ? web_named("`null`") : word;
}

// Returns where the next sentence starts.
static const char *put_sentence(Buffer *out, const char *at) {
    size_t start = out->size;
    const char *stop = strstr(at, ". ");
    const char *end = stop ? stop + 2 : at + strlen(at);
    while (at < end) {
        int size = 1;
        while (isalpha((uint8_t)*at) && (isalpha((uint8_t)at[size]) || at[size] == '_')) {
            size++;
        }
        buffer_printf(out, "%s", translate(web_named("%.*s", size, at)).text);
        at += size;
    }
    if (strstr(buffer_text(out) + start, "coffer_")) {
        out->size = start;
    }
    return end;
}

void put_web_comment(Buffer *out, const char *indent, const char *comment) {
    Buffer text = {0};
    while (*comment) {
        comment = put_sentence(&text, comment);
    }
    if (text.size) {
        WebName line_start = web_named("%s ", indent);
        buffer_printf(out, "%s", indent);
        for (const char *at = buffer_text(&text); *at; at += strspn(at, " ")) {
            size_t size = strcspn(at, " ");
            put_wrapped(out, line_start.text, (Slice){(const uint8_t *)at, size});
            at += size;
        }
        buffer_printf(out, "\n");
    }
    buffer_free(&text);
}
