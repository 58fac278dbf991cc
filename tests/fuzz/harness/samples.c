#include "samples.h"

const char *const SAMPLE_CATALOGS[2] = {
    "{\"items\":[{\"key\":\"wood\",\"max_stack\":9,\"type\":\"consumable\",\"can_use\":true"
    ",\"weight\":1},{\"key\":\"plank\",\"max_stack\":2147483647},{\"key\":\"sword\",\"equi"
    "p\":\"hand\",\"can_discard\":false,\"size\":[1,2],\"tags\":{\"wear\":2},\"breaks_at_"
    "zero\":[\"wear\"]},{\"key\":\"bag\",\"opens\":{\"grid\":[2,2],\"max_weight\":7}}],\"re"
    "cipes\":[{\"key\":\"planks\",\"inputs\":{\"wood\":1},\"outputs\":{\"plank\":4}}],\"com"
    "bines\":[{\"apply\":\"wood\",\"to\":\"sword\",\"raises\":\"wear\",\"up_to\":4},{\"apply\""
    ":\"wood\",\"to\":\"wood\",\"makes\":{\"bag\":1}}],\"layouts\":[{\"key\":\"default\",\"sta"
    "rting_items\":{\"wood\":12,\"sword\":1,\"bag\":1},\"belt\":{\"slots\":2},\"container"
    "s\":[{\"key\":\"main\",\"slots\":5},{\"key\":\"worn\",\"slots\":[\"hand\"]},{\"key\":\"bag"
    "s\",\"slots\":2,\"holds_bags\":true},{\"key\":\"bank\",\"bank\":true}]},{\"key\":\"cas"
    "e\",\"belt\":{\"slots\":1,\"auto_fill\":true},\"containers\":[{\"key\":\"main\",\"grid"
    "\":[2,2],\"sorted\":true,\"max_items\":{\"wood\":10}}]}],"
    "\"loot_tables\":[{\"key\":\"wood\",\"entries\":[{},{\"item\":\"wood\",\"count\":[0,5]},"
    "{\"item\":\"sword\",\"tags\":{\"wear\":[1,3]}}]},{\"key\":\"ann\",\"entries\":[{}]}]}",

    "{\"items\":[{\"key\":\"wood\",\"max_stack\":3},{\"key\":\"plank\",\"equip\":\"head\","
    "\"type\":\"fuel\"}],"
    "\"recipes\":[{\"key\":\"wood\",\"inputs\":{\"plank\":1},\"outputs\":{\"wood\":2}},"
    "{\"key\":\"ash\",\"name\":\"Ash\",\"data\":[1],\"any\":{\"fuel\":1},\"any_tools\":{\"fuel\":1}"
    ","
    "\"outputs\":{\"wood\":1},\"seconds\":1}],"
    "\"chest_layouts\":[{\"key\":\"wood\",\"auto_craft\":[\"ash\"],\"containers\":[{\"key\":"
    "\"main\","
    "\"slots\":2},{\"key\":\"out\",\"slots\":1,\"take_only\":true}]}],"
    "\"layouts\":[{\"key\":\"default\","
    "\"containers\":[{\"key\":\"main\",\"slots\":2},{\"key\":\"worn\",\"slots\":[\"head\"]}]}]}",
};

Catalog *sample_catalog(size_t edition) {
    Faults faults = {0};
    CatalogFile file = {"sample.json", slice_of(SAMPLE_CATALOGS[edition])};
    Catalog *catalog = catalog_parse(&file, 1, &faults);
    REQUIRE(catalog && faults.lines.size == 0);
    return catalog;
}

void sample_ticket(Buffer *out, const char *name, Role role) {
    Claims claims = {.role = role, .expires_at = SAMPLE_NOW_SECONDS + 60};
    slice_copy_text(slice_of(name), claims.name, sizeof claims.name);
    ticket_make(out, slice_of(SAMPLE_SECRET), &claims);
}

void require_well_formed(Slice message) {
    Reader reader = reader_of(message);
    do {
        Section section;
        REQUIRE(wire_get(&reader, &section) == REASON_OK && section_name(section.type));
    } while (reader.rest.size);
}
