// HOST:PORT, as a player may type it into a game. Nothing is looked up.
#include "net/address.h"
#include "fuzz.h"

#include <string.h>

// What is handed to the system's resolver must be plain.
static void check_name(const char *name) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    REQUIRE(name[strspn(name, plain)] == '\0' && strlen(name) <= 254);
    REQUIRE(name[0] != '\0' && name[0] != '.' && strstr(name, "..") == NULL);
}

static void check_written_again(Address address) {
    char text[ADDRESS_TEXT_BYTES];
    address_text(address, text);
    Slice host;
    Address again;
    REQUIRE(address_split(text, &host, &again.port) && is_host_name(host));
    text[host.size] = '\0';
    REQUIRE(host_from_numbers(text, &again.host));
    REQUIRE(again.host == address.host && again.port == address.port);
}

void fuzz_one(Slice input) {
    char *text = slice_alloc_text(input);
    Slice host;
    Address address;
    if (address_split(text, &host, &address.port) && is_host_name(host)) {
        text[host.size] = '\0';
        check_name(text);
        if (host_from_numbers(text, &address.host)) {
            check_written_again(address);
        }
    }
    free(text);
}

void fuzz_write_seeds(void) {
    seed_save_text("127.0.0.1:7777");
    seed_save_text("world_1.example.test.:65535");
}
