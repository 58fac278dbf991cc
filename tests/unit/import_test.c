// Each faulty import is refused whole, with its entry and its cause.
#include "catalog/catalog_parse.h"
#include "cmocka_all.h"
#include "os/file.h"
#include "rules/import.h"

#include <string.h>

#define SLOTS(list) "{'layout':'party','slots':[" list "]}"
#define BAG(inside) "{'slot':0,'item':'satchel','contents':[" inside "]}"
#define GOLD "{'slot':0,'item':'gold'}"

static const struct {
    const char *text;
    Reason reason;
    const char *cause;
} CASES[] = {
    {"\xef\xbb\xbf{\r\n\t'slots':[{'id':'ore','count':4},{'id':'','count':0},null,{'id':'ore','"
     "count':0}]}\r\n",
     REASON_OK, ""},
    {SLOTS(BAG(BAG(BAG(BAG(GOLD))))), REASON_OK, ""},
    {SLOTS(BAG(BAG(BAG(BAG(BAG(GOLD)))))), REASON_NOT_ACCEPTED, "too deep"},
    {"", REASON_BAD_IMPORT, "line 1: there is no JSON"},
    {"[]", REASON_BAD_IMPORT, "must be an object"},
    {"{}", REASON_BAD_IMPORT, "\"slots\" must be a list"},
    {"{'slots':[],'slots':[]}", REASON_BAD_IMPORT, "twice"},
    {"{'layout':'mule','slots':[]}", REASON_UNKNOWN_LAYOUT, "no layout \"mule\""},
    {SLOTS("{'id':'ore','count':1},{'id':'gem','count':1}"), REASON_UNKNOWN_ITEM,
     "slots[1]: the catalog has no item \"gem\""},
    {SLOTS("{'id':'','count':3}"), REASON_BAD_IMPORT, "must be an item's key"},
    {SLOTS("{'id':'ore','count':-1}"), REASON_BAD_IMPORT, "\"count\" must be"},
    {SLOTS("{'id':'ore','count':1,'wear':5}"), REASON_OK, "passed over: \"wear\""},
    {SLOTS("{'id':'ore','amount':5}"), REASON_BAD_IMPORT, "\"amount\" but no \"count\""},
    {SLOTS("{'id':'ore','count':null,'amount':5}"), REASON_BAD_IMPORT,
     "\"amount\" but no \"count\""},
    {SLOTS("{'id':'ore','count':'','amount':5}"), REASON_BAD_IMPORT, "\"amount\" but no \"count\""},
    {"{'version':3,'layout':'','slots':[{'id':1,'count':1},{'id':-1},{'id':7,'count':0}]}",
     REASON_OK, "passed over: \"version\""},
    {SLOTS("{'id':999,'count':1}"), REASON_UNKNOWN_ITEM, "no item with the id 999"},
    {SLOTS("{'slot':0,'item':'gold','container':'','tags':null,'contents':null}"), REASON_OK, ""},
    {SLOTS("{'slot':0,'item':'gold','wear':5}"), REASON_BAD_IMPORT, "unknown field \"wear\""},
    {SLOTS("{'container':'pack','slot':0,'item':'gold'}"), REASON_NO_SUCH_SLOT,
     "there is no container \"pack\""},
    {SLOTS("{'slot':0,'item':'gold','spoils_at_ms':5,'slowing':2}"), REASON_OK, ""},
    {SLOTS("{'slot':0,'item':'gold','spoils_at_ms':-1}"), REASON_BAD_IMPORT,
     "\"spoils_at_ms\" must"},
    {SLOTS("{'slot':0,'item':'gold','spoils_at_ms':5,'slowing':0}"), REASON_BAD_IMPORT,
     "\"slowing\" must"},
    {SLOTS("{'slot':0,'item':'gold','slowing':2}"), REASON_BAD_IMPORT, "needs \"spoils_at_ms\""},
    {SLOTS("{'slot':0,'item':'gold','spoils_at_ms':5,'fresh_for_ms':5}"), REASON_BAD_IMPORT,
     "not both"},
    {"{'clock_ms':9,'slots':[{'slot':0,'item':'gold','spoils_at_ms':5}]}", REASON_OK, ""},
    {"{'clock_ms':12.5,'slots':[{'id':1,'count':1}]}", REASON_OK, "passed over: \"clock_ms\""},
    {"{'clock_ms':-1,'slots':[]}", REASON_BAD_IMPORT, "\"clock_ms\" must"},
    {SLOTS(GOLD ","), REASON_BAD_IMPORT, "a trailing comma"},
    {SLOTS("{'id':'potion','count':6}"), REASON_OVER_CAP, "slots[0]: potion:"},
    {SLOTS("{'id':'ore','count':31}"), REASON_NO_ROOM, "slots[0]: ore:"},
    {SLOTS(GOLD "," GOLD), REASON_BAD_IMPORT, "slots[1]: its slot is given twice"},
    {SLOTS("{'slot':12,'item':'gold'}"), REASON_NO_SUCH_SLOT, "no such slot for gold"},
    {SLOTS("{'container':'rings','slot':'nose','item':'ring'}"), REASON_NO_SUCH_SLOT,
     "there is no slot \"nose\""},
    {SLOTS("{'container':'rings','slot':'left_ring','item':'gold'}"), REASON_NOT_ACCEPTED, "gold:"},
    {SLOTS("{'slot':0,'item':'gold','tags':{'x':0}}"), REASON_BAD_IMPORT, "the tag \"x\""},
    {SLOTS("{'slot':0,'item':'gold','belt':[16]}"), REASON_BAD_IMPORT, "\"belt\" must"},
    {SLOTS("{'slot':0,'item':'gold','contents':[]}"), REASON_NOT_ACCEPTED, "no single bag"},
    {SLOTS(BAG("{'slot':0,'item':'plate'}")), REASON_NO_ROOM, "slots[0]: contents[0]: plate:"},
    {"{'layout':'survival','slots':[{'slot':0,'item':'shotgun'},{'slot':3,'item':'gold'}]}",
     REASON_NO_ROOM, "slots[1]"},
};

static void each_import_gets_its_verdict(void **state) {
    (void)state;
    Buffer file = {0};
    Problem problem;
    assert_true(file_read(SOURCE_DIR "/server/sample/layouts.json", SIZE_MAX, &file, &problem));
    Catalog *catalog =
        catalog_parse(&(CatalogFile){"layouts.json", buffer_slice(&file)}, 1, &(Faults){0});
    Inventory *present = inventory_create_player(slice_of("alice"),
                                                 catalog_layout(catalog, slice_of(DEFAULT_LAYOUT)));
    Txn txn = {0};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        char *text = alloc_text(CASES[i].text);
        for (char *quote = text; (quote = strchr(quote, '\''));) {
            *quote = '"';
        }
        Inventory *next = NULL;
        problem.text[0] = '\0';
        cJSON *top = import_parse(slice_of(text), &problem);
        Reason reason = inventory_import(&txn, catalog, present, top, &next, &problem);
        cJSON_Delete(top);
        if (reason != CASES[i].reason || !strstr(problem.text, CASES[i].cause)) {
            fail_msg("%s gave %s: %s", text, reason_name(reason), problem.text);
        }
        assert_int_equal(next == NULL && txn_mark(&txn) == 0, reason != REASON_OK);
        txn_rewind(&txn, 0);
        inventory_destroy(next);
        free(text);
    }
    txn_free(&txn);
    inventory_destroy(present);
    catalog_destroy(catalog);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_import_gets_its_verdict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
