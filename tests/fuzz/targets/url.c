// The URL of a server's WebSocket. What is accepted goes into an HTTP request.
#include "websocket/url.h"
#include "fuzz.h"

static void require_one_word(const char *text) {
    REQUIRE(*text != '\0');
    for (; *text; text++) {
        REQUIRE(*text > ' ' && *text <= '~');
    }
}

void fuzz_one(Slice input) {
    char *text = slice_alloc_text(input);
    WebsocketUrl url;
    if (websocket_url_parse(text, &url, &(Problem){0})) {
        require_one_word(url.host);
        require_one_word(url.authority);
        require_one_word(url.path);
        REQUIRE(address_is_url(text) && url.port != 0 && url.path[0] == '/');
        char *whole =
            alloc_printf("%s://%s%s", url.is_secure ? "wss" : "ws", url.authority, url.path);
        WebsocketUrl again;
        REQUIRE(websocket_url_parse(whole, &again, &(Problem){0}));
        REQUIRE(again.port == url.port && strcmp(again.host, url.host) == 0 &&
                strcmp(again.path, url.path) == 0);
        free(whole);
    }
    free(text);
}

void fuzz_write_seeds(void) {
    seed_save_text("ws://127.0.0.1:8080");
    seed_save_text("wss://play.example/v1/socket?world=2");
    seed_save_text("wss://[::1]:65535/");
}
