// An import's text. What is accepted must export to a text that imports to the same.
#include "rules/import.h"
#include "base/text.h"
#include "formats/export.h"
#include "fuzz.h"
#include "samples.h"

// Leaves `exported` empty if the text is refused.
static void round_trip(const Catalog *catalog, Slice text, Buffer *exported) {
    Inventory *present = inventory_create_player(slice_of("alice"),
                                                 catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
    Inventory *next = NULL;
    Txn txn = {0};
    Problem problem;
    cJSON *top = import_parse(text, &problem);
    Reason reason = inventory_import(&txn, catalog, present, top, &next, &problem);
    cJSON_Delete(top);
    if (reason == REASON_OK) {
        txn_commit(&txn, NULL, NULL);
        inventory_export(exported, next, txn.now_ms);
    } else {
        REQUIRE(text_is_printable(slice_of(problem.text)));
    }
    txn_free(&txn);
    inventory_destroy(next);
    inventory_destroy(present);
}

void fuzz_one(Slice input) {
    Catalog *catalog = sample_catalog(0);
    Buffer first = {0};
    Buffer second = {0};
    round_trip(catalog, input, &first);
    round_trip(catalog, buffer_slice(&first), &second);
    REQUIRE(slice_equal(buffer_slice(&first), buffer_slice(&second)));
    buffer_free(&first);
    buffer_free(&second);
    catalog_destroy(catalog);
}

void fuzz_write_seeds(void) {
    seed_save_text("{\"slots\":[{\"id\":\"wood\",\"count\":4},{\"id\":\"\",\"count\":0}]}");
    seed_save_text("{\"slots\":[{\"slot\":0,\"item\":\"sword\",\"data\":{\"a\": [1.0]},"
                   "\"bound_to\":\"alice\"}]}");
    seed_save_text("{\"clock_ms\":900,\"slots\":[{\"slot\":0,\"item\":\"wood\","
                   "\"spoils_at_ms\":1000,\"slowing\":2}]}");
    seed_save_text("{\"layout\":\"default\",\"slots\":[{\"container\":\"bags\",\"slot\":1,\"item\":"
                   "\"bag\",\"contents\":["
                   "{\"slot\":0,\"item\":\"sword\",\"turned\":true,\"tags\":{\"wear\":1},\"belt\":["
                   "1],\"in_hand\":true}]},"
                   "{\"container\":\"worn\",\"slot\":\"hand\",\"item\":\"sword\"}],\"overflow\":[{"
                   "\"item\":\"wood\",\"count\":50}]}");
}
