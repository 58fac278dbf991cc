// The Origin of an upgrade. One that passes for loopback must also match a plain description of
// one.
#include "fuzz.h"
#include "web/web_address.h"

#include <regex.h>

#define LOOPBACK_ORIGIN                                                                            \
    "^https?://(localhost|127(\\.[0-9]{1,3}){3}|\\[[0:]*:0*1]|\\[[0:]*:0\\.0\\.0\\.1]|"            \
    "\\[[0:]*:ffff:(127(\\.[0-9]{1,3}){3}|7f[0-9a-f]{2}:[0-9a-f:]{1,4})])(:[0-9]+)?$"

void fuzz_one(Slice input) {
    if (!origin_is_loopback(input)) {
        return;
    }
    char *origin = slice_alloc_text(input);
    regex_t pattern;
    REQUIRE(regcomp(&pattern, LOOPBACK_ORIGIN, REG_EXTENDED | REG_ICASE | REG_NOSUB) == 0);
    REQUIRE(strlen(origin) == input.size && regexec(&pattern, origin, 0, NULL, 0) == 0);
    regfree(&pattern);
    free(origin);
}

void fuzz_write_seeds(void) {
    seed_save_text("http://localhost");
    seed_save_text("https://127.0.0.1:8060");
    seed_save_text("http://[::1]:80");
    seed_save_text("http://[::ffff:7f00:1]");
    seed_save_text("http://localhost.example:80");
}
