#include "catalog/catalog_parse.h"
#include "cmocka_all.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>

// So that the JSON here can be read, it has ' for ".
static Catalog *parse(const char *path, const char *text, Faults *faults) {
    char *json = alloc_text(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Catalog *catalog = catalog_parse(&(CatalogFile){path, slice_of(json)}, 1, faults);
    free(json);
    return catalog;
}

#define SPOILS(key, into) "{'key':'" key "','spoils_after':1,'spoils_into':'" into "'},"
#define SPOILS_8(p, into)                                                                          \
    SPOILS(p "1", p "2")                                                                           \
    SPOILS(p "2", p "3")                                                                           \
    SPOILS(p "3", p "4")                                                                           \
    SPOILS(p "4", p "5")                                                                           \
    SPOILS(p "5", p "6") SPOILS(p "6", p "7") SPOILS(p "7", p "8") SPOILS(p "8", into)
#define ITEM(fields) "{'items':[{'key':'a'," fields "}]}"
#define WITH_ITEM(rest) "{'items':[{'key':'wood'}]," rest "}"
#define TAGS_2(name) "'" name "0':1,'" name "1':1,"
#define TAGS_8(name) TAGS_2(name "a") TAGS_2(name "b") TAGS_2(name "c") TAGS_2(name "d")
#define CONTAINERS(list) "{'layouts':[{'key':'default','containers':[" list "]}]}"

static const char *const FAULTS[][2] = {
    {"", "c.json:1: there is no JSON"},
    {"{'items':[\n{'key':'a'}", "c.json:2: the JSON ends early"},
    {"{'items':[]}\n\nx", "c.json:3: not valid JSON"},
    {"{'items':[{'key':'a'},]}", "c.json:1: a trailing comma"},
    {"{'items':[{'key':'a,]',\r\n}]}", "c.json:1: a trailing comma"},
    {"{\r\n// note\r\n}", "c.json:2: JSON has no comments"},
    {"\xff\xfe{", "UTF-16"},
    {"{\n'items':[{'key':'caf\xe9'}]}", "c.json:2: a byte that is not UTF-8"},
    {ITEM("'name':'a\\u0000b'"), "\\u0000 is not allowed"},
    {ITEM("'icon':'C:\\users'"), "four hexadecimal digits"},
    {"[]", "the top level: must be an object"},
    {"{'item':[]}", "unknown field \"item\"; did you mean \"items\"?"},
    {"{'items':{}}", "\"items\" must be a list"},
    {"{'items':[],'items':[]}", "\"items\" is given twice"},
    {"{'items':[3]}", "items[0]: must be an object"},
    {"{'items':[{}]}", "items[0]: \"key\" is missing"},
    {"{'items':[{'key':'a\\nb'}]}", "without control characters"},
    {"{'items':[{'key':'a'},{'key':'a'}]}",
     "items[1] \"a\": the item key a is used twice; first by items[0]"},
    {"{'items':[{'key':'a','id':3},{'key':'b','id':3}]}",
     "items[1] \"b\": the item id 3 is used twice"},
    {ITEM("'max_stak':5"),
     "items[0] \"a\": unknown field \"max_stak\"; did you mean \"max_stack\"?"},
    {ITEM("'Max_Stack':5"), "did you mean \"max_stack\"?"},
    {ITEM("'\\u001b[2J':5"), "unknown field \"\\x1b[2J\""},
    {ITEM("'max_stack':1,'max_stack':2"), "\"max_stack\" is given twice"},
    {ITEM("'max_stack':0"), "\"max_stack\" must be a whole number from 1 to 2147483647"},
    {ITEM("'max_stack':1.5"), "must be a whole number"},
    {ITEM("'max_stack':2147483648"), "must be a whole number"},
    {ITEM("'max_stack':1e999"), "must be a whole number"},
    {ITEM("'max_stack':'5'"), "must be a whole number"},
    {ITEM("'id':-1"), "\"id\" must be a whole number"},
    {ITEM("'weight':-1"), "\"weight\" must be a number"},
    {ITEM("'size':[1]"), "\"size\" must be [width, height]"},
    {ITEM("'can_use':1"), "must be true or false"},
    {ITEM("'data':{'x':[{'y':1,'y':2}]}"), "\"data\" gives \"y\" twice"},
    {ITEM("'data':[1000000000000001]"), "10^15"},
    {WITH_ITEM("'recipes':[{'key':'r','inputs':{'wod':1},'outputs':{'wood':1}}]"),
     "recipes[0] \"r\": \"inputs\" names the unknown item \"wod\"; did you mean \"wood\"?"},
    {WITH_ITEM("'recipes':[{'key':'r','inputs':{},'outputs':{'wood':1}}]"),
     "\"inputs\" must give counts"},
    {WITH_ITEM("'recipes':[{'key':'r','any':{},'outputs':{'wood':1}}]"),
     "\"inputs\" must give counts"},
    {WITH_ITEM("'recipes':[{'key':'r','any':{'wood':1},'outputs':{'wood':1}}]"),
     "recipes[0] \"r\": \"any\" names the unknown type or slot tag \"wood\""},
    {WITH_ITEM(
         "'recipes':[{'key':'r','inputs':{'wood':1},'any_tools':['saw'],'outputs':{'wood':1}}]"),
     "\"any_tools\" must give counts of up to 64 kinds"},
    {WITH_ITEM("'recipes':[{'key':'r','inputs':{'wood':0},'outputs':{'wood':1}}]"),
     "the count of \"wood\""},
    {WITH_ITEM("'recipes':[{'key':'r','inputs':{'wood':1,'wood':1},'outputs':{'wood':1}}]"),
     "gives \"wood\" twice"},
    {WITH_ITEM("'layouts':[{'key':'x','starting_items':{'gem':1}}]"), "unknown item \"gem\""},
    {WITH_ITEM("'shops':[{'key':'s','sells':[{'item':'gem','price':{'wood':1}}]}]"),
     "shops[0] \"s\" sells[0]: \"item\" names"},
    {"{'items':[{'key':'wood'},{'key':'gem'}],'shops':[{'key':'s','sells':[{'item':'wood','price':{"
     "'gem':1},'restock_seconds':5}]}]}",
     "sells[0]: \"restock_seconds\" needs a \"stock\""},
    {WITH_ITEM("'shops':[{'key':'s','restock_seconds':-1}]"),
     "\"restock_seconds\" must be a whole"},
    {WITH_ITEM("'letters':[{'seconds':5}]"), "letters[0]: \"from\" must be \"player\" or"},
    {WITH_ITEM("'letters':[{'from':'game'},{'from':'game'}]"), "\"game\" is used twice"},
    {CONTAINERS(""), "must list one that is carried"},
    {CONTAINERS("{'key':'m','slots':4097}"),
     "containers[0] \"m\": \"slots\" must be a whole number from 1 to 4096"},
    {CONTAINERS("{'key':'m','slots':1},{'key':'m','slots':1}"),
     "the container key \"m\" is used twice"},
    {CONTAINERS("{'key':'cursor','slots':1}"), "cannot be a number, \"cursor\""},
    {CONTAINERS("{'key':'e','slots':['a','a']}"), "lists \"a\" twice"},
    {CONTAINERS("{'key':'e','slots':['7']}"), "a slot's name cannot be a number"},
    {ITEM("'tags':{'wear':0}"), "the tag \"wear\" must be a whole number"},
    {ITEM("'tags':{'a b':1}"), "a tag's name must be"},
    {ITEM("'tags':{" TAGS_8("a") TAGS_8("b") TAGS_8("c") TAGS_8("d") "'e':1}"), "at most 32 tags"},
    {ITEM("'tags':{'wear':5},'max_tags':{'wear':4}"), "\"wear\" starts above its \"max_tags\""},
    {ITEM("'binds':'on_use'"), "\"binds\" must be \"on_pickup\" or \"on_equip\""},
    {ITEM("'spoils_after':0"), "\"spoils_after\" must be"},
    {ITEM("'spoils_into':'a'"), "\"spoils_into\" needs \"spoils_after\""},
    {ITEM("'spoils_after':1,'spoils_into':'b'"), "\"spoils_into\" names the unknown item \"b\""},
    {ITEM("'spoils_after':1,'spoils_into':'a'"), "makes a cycle"},
    {"{'items':[" SPOILS("a", "b") SPOILS("b", "a") "{'key':'c'}]}", "makes a cycle"},
    {"{'items':[" SPOILS_8("a", "b1") SPOILS_8("b", "c") "{'key':'c','spoils_after':1}]}",
     "over 16 times in a row"},
    {"{'items':[" SPOILS("a", "b") "{'key':'b','size':[1,2]}]}", "wider or taller"},
    {"{'items':[" SPOILS("a", "b") "{'key':'b','opens':{'slots':1}}]}", "names the bag"},
    {ITEM("'spoils_after':1,'opens':{'slots':1}"), "a bag cannot spoil"},
    {ITEM("'opens':{'slots':1,'slows_spoiling':1001}"), "\"slows_spoiling\" must be"},
    {CONTAINERS("{'key':'m','slows_spoiling':2,'stops_spoiling':true}"), "not both"},
    {ITEM("'binds':true"), "\"binds\" must be"},
    {ITEM("'was':['a']"), "the item key a is used twice"},
    {"{'items':[{'key':'a','was':['x']},{'key':'b','was':['x']}]}", "the item key x is used twice"},
    {"{'items':[{'key':'a','was':['b']},{'key':'b'}]}", "the item key b is used twice"},
    {WITH_ITEM("'combines':[{'apply':'wood','to':'wood','makes':{'wood':1},'fresh':1}]"),
     "must be true or false"},
    {ITEM("'max_stack':2,'opens':{'slots':1}"), "a bag cannot stack"},
    {ITEM("'opens':{'slots':129}"), "at most 128 slots"},
    {ITEM("'opens':{}"), "opens: a bag has"},
    {ITEM("'type':'herb','opens':{'slots':1,'accepts':['herbs']}"),
     "unknown type or slot tag \"herbs\"; did you mean \"herb\"?"},
    {CONTAINERS("{'key':'m','max_items':{'gem':1}}"), "unknown item \"gem\""},
    {CONTAINERS("{'key':'m','max_weight':0}"), "must be above 0"},
    {CONTAINERS("{'key':'m','bank':true}"), "must list one that is carried"},
    {CONTAINERS("{'key':'m','holds_bags':true}"), "holds bags needs"},
    {CONTAINERS("{'key':'m'},{'key':'b','slots':17,'holds_bags':true}"), "16 of them for bags"},
    {CONTAINERS("{'key':'e','slots':['a'],'bank':true}"), "cannot be a bank"},
    {CONTAINERS("{'key':'m','weight_tiers':[{'key':'a','from':2},{'key':'b','from':1}]}"),
     "above that of the one before"},
    {WITH_ITEM("'layouts':[{'key':'x','fill_order':['pack']}]"), "no carried container"},
    {WITH_ITEM("'layouts':[{'key':'x','belt':{'slots':17}}]"), "belt: \"slots\" must be"},
    {WITH_ITEM("'combines':[{'apply':'wood','to':'wood'}]"), "combines[0]: give either"},
    {WITH_ITEM("'combines':[{'apply':'gem','to':'wood','makes':{'wood':1}}]"),
     "\"apply\" names the unknown item"},
    {WITH_ITEM("'combines':[{'apply':'wood','to':'wood','raises':'x','up_to':1}]"), "its own tag"},
    {"{'items':[{'key':'a'},{'key':'b','max_stack':2}],'combines':[{'apply':'a','to':'b','raises':'"
     "x','up_to':1}]}",
     "stacks, so one unit"},
    {WITH_ITEM("'combines':[{'apply':'wood','to':'wood','makes':{'wood':1}},"
               "{'apply':'wood','to':'wood','makes':{'wood':2}}]"),
     "is used twice"},
};

static void each_fault_is_named_with_its_place(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        Faults faults = {0};
        if (parse("c.json", FAULTS[i][0], &faults) || faults.errors != 1 ||
            !strstr(buffer_text(&faults.lines), FAULTS[i][1])) {
            fail_msg("%s\nshould give: %s\nbut gave: %s", FAULTS[i][0], FAULTS[i][1],
                     buffer_text(&faults.lines));
        }
        buffer_free(&faults.lines);
    }
}

static void one_run_reports_the_faults_of_all_files(void **state) {
    (void)state;
    const CatalogFile files[] = {
        {"a.json", slice_of("{\"items\":[{\"key\":\"a\",\"max_stack\":0,\"nmae\":\"A\"}]}")},
        {"b.json", slice_of("{")},
        {"d/7_a.json", slice_of("{\"id\":8}")},
    };
    Faults faults = {0};
    assert_null(catalog_parse(files, COUNT_OF(files), &faults));
    assert_int_equal(faults.errors, 5);
    assert_non_null(strstr(buffer_text(&faults.lines),
                           "d/7_a.json: the item \"a\": the item key a is used "
                           "twice; first by items[0] \"a\" in a.json"));
    buffer_free(&faults.lines);
}

static void nesting_past_the_limit_is_refused(void **state) {
    (void)state;
    Buffer text = {0};
    memset(buffer_extend(&text, 100000), '[', 100000);
    Faults faults = {0};
    assert_null(parse("c.json", buffer_text(&text), &faults));
    assert_non_null(strstr(buffer_text(&faults.lines), "nested more than 64 deep"));
    buffer_free(&faults.lines);
    buffer_free(&text);
}

static int64_t hash_of(const char *path, const char *text) {
    Faults faults = {0};
    Catalog *catalog = parse(path, text, &faults);
    assert_non_null(catalog);
    Catalog *received = catalog_parse_published(buffer_slice(&catalog->published));
    assert_non_null(received);
    assert_int_equal(received->items.at[0]->id, catalog->items.at[0]->id);
    int64_t hash = received->hash;
    assert_int_equal(hash, catalog->hash);
    catalog_destroy(catalog);
    catalog_destroy(received);
    buffer_free(&faults.lines);
    return hash;
}

static void how_a_file_was_saved_makes_no_difference(void **state) {
    (void)state;
    int64_t clean = hash_of("c.json", "{'items':[{'id':12,'key':'鉄の剣'}]}");
    assert_int_equal(
        hash_of("c.json", "\xef\xbb\xbf{\r\n\t'items': [\r\n\r\n{'id':12,'key':'鉄の剣'}]}\r\n"),
        clean);
    assert_int_equal(hash_of("c.json", "{'items':[{'id':12.0,'key':'\\u9244の剣'}]}"), clean);
    assert_int_equal(hash_of("items/12_鉄の剣.json", "{}"), clean);
    assert_int_equal(hash_of("01_weapons.json", "{'items':[{'id':12,'key':'鉄の剣'}]}"), clean);
    assert_int_not_equal(hash_of("c.json", "{'items':[{'id':13,'key':'鉄の剣'}]}"), clean);
}

static void an_empty_or_null_field_is_one_that_is_left_out(void **state) {
    (void)state;
    assert_int_equal(
        hash_of("c.json",
                "{'items':[{'key':'a','equip':'','type':null,'opens':null}],'shops':null}"),
        hash_of("c.json", "{'items':[{'key':'a'}]}"));
}

static void numbers_in_data_arrive_exactly(void **state) {
    (void)state;
    Catalog *catalog =
        parse("c.json", ITEM("'data':[0.30000000000000004,0.1,123456.78901234567]"), &(Faults){0});
    Catalog *received = catalog_parse_published(buffer_slice(&catalog->published));
    assert_string_equal(received->items.at[0]->data,
                        "[0.30000000000000004,0.1,123456.78901234567]");
    catalog_destroy(received);
    catalog_destroy(catalog);
}

static void a_long_list_of_faults_is_cut(void **state) {
    (void)state;
    Buffer text = {0};
    buffer_printf(&text, "{'items':[{'key':'a'}");
    for (int i = 0; i < 5000; i++) {
        buffer_printf(&text, ",{'key':'a'}");
    }
    buffer_printf(&text, "]}");
    Faults faults = {0};
    assert_null(parse("c.json", buffer_text(&text), &faults));
    assert_int_equal(faults.errors, 5000);
    size_t lines = 0;
    for (const char *rest = buffer_text(&faults.lines); (rest = strchr(rest, '\n')); rest++) {
        lines++;
    }
    assert_int_equal(lines, 101);
    buffer_free(&faults.lines);
    buffer_free(&text);
}

static void *allocate_nothing(size_t size) {
    (void)size;
    errno = ENOMEM;
    return NULL;
}

static void running_out_of_memory_is_named(void **state) {
    (void)state;
    Faults faults = {0};
    cJSON_InitHooks(&(cJSON_Hooks){allocate_nothing, free});
    Catalog *catalog = parse("c.json", "{'items':[{'key':'a'}]}", &faults);
    cJSON_InitHooks(NULL);
    assert_null(catalog);
    assert_non_null(strstr(buffer_text(&faults.lines), "ran out of memory"));
    buffer_free(&faults.lines);
}

static void what_is_left_out_has_its_default(void **state) {
    (void)state;
    Faults faults = {0};
    Catalog *catalog =
        parse("c.json", "{'items':[{'key':'a'},{'key':'b','id':1},{'key':'c'}]}", &faults);
    const Item *a = catalog_item(catalog, slice_of("a"));
    assert_true(a->id == 2 && a->max_stack == 1 && !a->can_use && a->can_discard && a->weight == 0);
    assert_string_equal(catalog_item_by_id(catalog, 3)->key, "c");
    const Layout *layout = catalog_layout(catalog, slice_of(DEFAULT_LAYOUT));
    assert_true(layout->containers.at[0].slots == 50 && layout->containers.at[1].slots == 4);
    catalog_destroy(catalog);
}

static void a_client_passes_over_fields_from_a_newer_server(void **state) {
    (void)state;
    Catalog *catalog = catalog_parse_published(
        slice_of("{\"items\":[{\"id\":1,\"key\":\"a\",\"glow\":true}],\"spells\":[]}"));
    assert_non_null(catalog_item(catalog, slice_of("a")));
    catalog_destroy(catalog);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_named_with_its_place),
        cmocka_unit_test(one_run_reports_the_faults_of_all_files),
        cmocka_unit_test(nesting_past_the_limit_is_refused),
        cmocka_unit_test(how_a_file_was_saved_makes_no_difference),
        cmocka_unit_test(an_empty_or_null_field_is_one_that_is_left_out),
        cmocka_unit_test(numbers_in_data_arrive_exactly),
        cmocka_unit_test(a_long_list_of_faults_is_cut),
        cmocka_unit_test(running_out_of_memory_is_named),
        cmocka_unit_test(what_is_left_out_has_its_default),
        cmocka_unit_test(a_client_passes_over_fields_from_a_newer_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
