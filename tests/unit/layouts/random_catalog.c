#include "random_catalog.h"

#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "random.h"

enum { KINDS = 3, BAGS = 2 };

// `text` has one %u, for a number from 1 to `most`.
#define SOMETIMES(out, text, most)                                                                 \
    (random_below(random, 3) ? (void)0 : buffer_printf(out, text, 1 + random_below(random, most)))

static void put_rules(Buffer *out, uint64_t *random) {
    SOMETIMES(out, ",'accepts':['k0','k%u']", KINDS - 1);
    SOMETIMES(out, ",'max_weight':%u", 40);
    SOMETIMES(out, ",'max_items':{'i3':%u}", 6);
    SOMETIMES(out, ",'max_kinds':{'k1':%u}", 6);
}

static void put_shape(Buffer *out, uint64_t *random, uint32_t shapes) {
    uint32_t shape = random_below(random, shapes);
    uint32_t size = 1 + random_below(random, 5);
    if (shape == 0) {
        buffer_printf(out, "'slots':%u", size);
    } else if (shape == 1) {
        buffer_printf(out, "'grid':[%u,%u]", size, 1 + random_below(random, 4));
    } else {
        buffer_printf(out, "'sorted':%s", size > 3 ? "true" : "false");
    }
    put_rules(out, random);
}

static void put_item(Buffer *out, uint64_t *random, int index) {
    buffer_printf(out, "%s{'key':'i%d','type':'k%d','can_use':true,'weight':%u", index ? "," : "",
                  index, index % KINDS, random_below(random, 4));
    SOMETIMES(out, ",'size':[2,%u]", 3);
    SOMETIMES(out, ",'tags':{'wear':%u}", 9);
    SOMETIMES(out, ",'equip':'s%u'", 2);
    if (index < BAGS) {
        buffer_printf(out, ",'opens':{");
        put_shape(out, random, 2);
        buffer_printf(out, "}");
    } else {
        buffer_printf(out, ",'max_stack':%u", 1 + random_below(random, 8));
        buffer_printf(out, ",'merges_tags':%s", random_below(random, 2) ? "true" : "false");
    }
    buffer_printf(out, "}");
}

static void put_layout(Buffer *out, uint64_t *random, int index) {
    buffer_printf(out, "%s{'key':'l%d','containers':[{'key':'c0',", index ? "," : "", index);
    put_shape(out, random, 3);
    for (uint32_t key = 1 + random_below(random, 3); key <= 3; key++) {
        buffer_printf(out, "},{'key':'c%u','bank':%s,", key,
                      random_below(random, 4) ? "false" : "true");
        put_shape(out, random, 3);
    }
    buffer_printf(out, "},{'key':'worn','slots':['s1'%s]}", random_below(random, 2) ? ",'s2'" : "");
    if (random_below(random, 4)) {
        buffer_printf(out, ",{'key':'bags','holds_bags':true,'slots':%u",
                      1 + random_below(random, 2));
        SOMETIMES(out, ",'max_weight':%u", 30);
        buffer_printf(out, "}");
    }
    buffer_printf(out, "],'belt':{'slots':%u,'refills':['k0'],", 1 + random_below(random, 3));
    buffer_printf(out, "'auto_fill':%s}}", random_below(random, 2) ? "true" : "false");
}

Catalog *random_catalog(uint64_t *random) {
    Buffer text = {0};
    buffer_printf(&text, "{'items':[");
    for (int i = 0; i < RANDOM_ITEMS; i++) {
        put_item(&text, random, i);
    }
    buffer_printf(&text, "],'layouts':[");
    for (int i = 0; i < RANDOM_LAYOUTS; i++) {
        put_layout(&text, random, i);
    }
    buffer_printf(&text, "]}");
    for (size_t i = 0; i < text.size; i++) {
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    }
    Faults faults = {0};
    Catalog *catalog =
        catalog_parse(&(CatalogFile){"random.json", buffer_slice(&text)}, 1, &faults);
    if (catalog == NULL) {
        fail_msg("%s", buffer_text(&faults.lines));
    }
    buffer_free(&faults.lines);
    buffer_free(&text);
    return catalog;
}

const Layout *random_layout(const Catalog *catalog, uint64_t *random) {
    char key[] = {'l', (char)('0' + random_below(random, RANDOM_LAYOUTS)), '\0'};
    return catalog_layout(catalog, slice_of(key));
}
