// coffer-generate [--check] ROOT: writes all that is made from the schema into the source tree.
// With --check it writes nothing, and fails if any of those files is out of date.
#include "generator/writers.h"
#include "os/file.h"

#include <errno.h>

#define SPECIFICATION "proto/README.md"
#define CSHARP "client/csharp/Runtime/Generated/"
#define ADDON "client/godot/addons/coffer/"

static const struct {
    const char *name;
    void (*write)(Buffer *out);
} FILES[] = {
    {"shared/rules/predicted.h", write_predicted_header},
    {"client/core/calls.c", write_c_calls},
    {"client/love/coffer/schema.lua", write_lua_schema},
    {"client/love/coffer/calls.lua", write_lua_calls},
    {"client/web/src/generated/abi.js", write_web_abi},
    {"client/web/src/generated/raw.ts", write_web_raw},
    {"client/web/src/generated/requests.js", write_web_requests},
    {"client/web/wasm/layouts.c", write_web_layouts},
    {CSHARP "Enums.g.cs", write_csharp_enums},
    {CSHARP "Native.g.cs", write_csharp_native},
    {CSHARP "Requests.g.cs", write_csharp_requests},
    {CSHARP "Batch.g.cs", write_csharp_batch},
    {CSHARP "Events.g.cs", write_csharp_events},
    {ADDON "wire/wire.gd", write_godot_wire},
    {ADDON "wire/reason.gd", write_godot_reasons},
    {ADDON "calls/player_calls.gd", write_godot_player_calls},
    {ADDON "calls/game_calls.gd", write_godot_game_calls},
    {ADDON "calls/batch.gd", write_godot_batch},
};

typedef struct {
    const char *root;
    bool only_checks;
    bool has_failed;
} Generation;

static bool write_file(const char *path, Slice text) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    bool is_written = fwrite(text.data, 1, text.size, file) == text.size;
    return fclose(file) == 0 && is_written;
}

// Empty if the file is not there.
static Buffer read_file(const Generation *generation, const char *name) {
    char *path = alloc_printf("%s/%s", generation->root, name);
    Buffer text = {0};
    file_read(path, SIZE_MAX, &text, &(Problem){""});
    free(path);
    return text;
}

// Frees the text. A file that is current is left alone, so that nothing is built again.
static void update(Generation *generation, const char *name, Buffer *text) {
    Buffer old = read_file(generation, name);
    char *path = alloc_printf("%s/%s", generation->root, name);
    if (slice_equal(buffer_slice(&old), buffer_slice(text))) {
        // It is current.
    } else if (generation->only_checks) {
        fprintf(stderr, "%s is out of date; run ./dev generate\n", name);
        generation->has_failed = true;
    } else if (write_file(path, buffer_slice(text))) {
        printf("wrote %s\n", name);
    } else {
        fprintf(stderr, "cannot write %s: %s. A new feature needs its folder first\n", path,
                strerror(errno));
        generation->has_failed = true;
    }
    free(path);
    buffer_free(&old);
    buffer_free(text);
}

static bool is_first_of_its_feature(const Row *request) {
    for (const Row *earlier = ROWS; earlier < request; earlier++) {
        if (earlier->type == ROW_REQUEST && strcmp(earlier->feature, request->feature) == 0) {
            return false;
        }
    }
    return true;
}

static Header headers;

const Header *public_headers(void) {
    return &headers;
}

static void read_header(const Generation *generation, const char *folder, const char *name) {
    char *path = alloc_printf("%s/%s/%s", generation->root, folder, name);
    Buffer text = {0};
    Problem problem = {""};
    if (!file_read(path, SIZE_MAX, &text, &problem) ||
        !header_parse(&headers, name, buffer_slice(&text), &problem)) {
        fprintf(stderr, "%s\n", problem.text);
        exit(EXIT_FAILURE);
    }
    buffer_free(&text);
    free(path);
}

static void generate(Generation *generation) {
    Buffer text = {0};
    ROWS_EACH (row) {
        if (row->type == ROW_REQUEST && is_first_of_its_feature(row)) {
            char *name = alloc_printf("server/features/%s/requests.h", row->feature);
            write_feature_header(&text, row->feature);
            update(generation, name, &text);
            free(name);
        }
    }
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        FILES[i].write(&text);
        update(generation, FILES[i].name, &text);
    }

    Buffer page = read_file(generation, SPECIFICATION);
    write_specification(&text, buffer_slice(&page));
    update(generation, SPECIFICATION, &text);
    buffer_free(&page);
}

int main(int argc, char **argv) {
    bool only_checks = argc == 3 && strcmp(argv[1], "--check") == 0;
    if (argc != 2 && !only_checks) {
        fputs("Usage: coffer-generate [--check] ROOT\n", stderr);
        return 2;
    }
    rows_check();
    Generation generation = {argv[argc - 1], only_checks};
    read_header(&generation, "client/include", "coffer.h");
    read_header(&generation, "server/embedded/include", "coffer_server.h");
    generate(&generation);
    header_free(&headers);
    return generation.has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
