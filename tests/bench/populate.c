// Copies a stored player many times, as "stored.0000000" and so on, straight into the store.
// Usage: bench_populate DATA PLAYER COUNT
#include "base/alloc.h"
#include "documents/directory.h"
#include "documents/names.h"
#include "sqlite/sqlite_store.h"

#include <stdio.h>
#include <string.h>

enum { PLAYERS_IN_A_COMMIT = 5000 };

int main(int argc, char **argv) {
    Store *store = argc == 4 ? sqlite_store_open(argv[1], (Editor){0}, &(Problem){0}) : NULL;
    REQUIRE(store != NULL);
    StoreJob model = {JOB_LOAD};
    buffer_printf(&model.input, "player/%s", argv[2]);
    store->run(store, &model);
    REQUIRE(model.cells.size > 0);
    Patches patches = {0};
    for (long i = 0, count = strtol(argv[3], NULL, 10); i < count; i++) {
        char key[48];
        snprintf(key, sizeof key, "player/stored.%07ld", i);
        Slice name = slice_from(slice_of(key), strlen("player/"));
        names_put_player(&patches, name, 0);
        directory_put(&patches, name, true);
        Cell cell;
        for (Reader cells = reader_of(buffer_slice(&model.cells)); cell_next(&cells, &cell);) {
            patches_set(&patches, slice_of(key), cell);
        }
        if ((i + 1) % PLAYERS_IN_A_COMMIT == 0 || i + 1 == count) {
            StoreJob commit = {JOB_COMMIT, .input = patches.bytes};
            store->run(store, &commit);
            REQUIRE(!commit.failed);
            buffer_free(&patches.bytes);
            patches = (Patches){0};
        }
    }
    store->close(store);
    buffer_free(&model.input);
    buffer_free(&model.cells);
    return EXIT_SUCCESS;
}
