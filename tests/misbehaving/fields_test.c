// Every field of the requests that the sample catalog allows, at its extremes. Each case spoils one
// field of a request that would succeed, and must get the right refusal and change nothing.
#include "arena.h"

#define BYTES_62 "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcd"
#define LONGEST_NAME BYTES_62 "\xC3\xA9"

enum { OPEN_CHEST = 1 }; // stands for its handle
typedef enum { BY_PLAYER, BY_GAME } Asker;

typedef struct {
    RawOperation operation;
    Asker asker;
    CofferReason at_largest_count;
} Row;

// In an order in which all succeed.
// clang-format off
#define FIRST_STACK RAW_PLAYER("mallory"), {RAW_NUMBER}, {RAW_OPTIONAL_NAME}, {RAW_SLOT}, {RAW_HOW}
#define KEEP_NOTHING {RAW_FLAG}, {RAW_KEEP_COUNT}
#define NO_TEXT {RAW_TEXT_LENGTH}
static const Row rows[] = {
    {{72, {{RAW_RECIPE, 0}, {RAW_COUNT, 1}, {RAW_FLAG}}}, BY_PLAYER, COFFER_NOT_ENOUGH},
    {{68, {RAW_PLACE(0), RAW_PLACE(9), {RAW_COUNT, 1}, {RAW_FLAG}, {RAW_FLAG}}}, BY_PLAYER,
     COFFER_NOT_ENOUGH},
    {{75, {RAW_PLACE(0)}}, BY_PLAYER},
    {{81, {RAW_PLACE(0), {RAW_COUNT, 1}, {RAW_FLAG}}}, BY_PLAYER, COFFER_NOT_ENOUGH},
    {{82, {RAW_NAMED("pile.1")}}, BY_PLAYER},
    {{71, {RAW_PLACE(0), {RAW_COUNT, 1}, {RAW_FLAG}}}, BY_PLAYER, COFFER_NOT_ENOUGH},
    {{64, {RAW_PLACE(0), {RAW_FLAG}}}, BY_PLAYER},
    {{66, {RAW_PLACE(0), {RAW_HANDLE, OPEN_CHEST}}}, BY_PLAYER},
    {{67, {{RAW_FLAG}, {RAW_LIST_LENGTH, 2}, RAW_PLACE(5), RAW_PLACE(6)}}, BY_PLAYER},
    {{65, {RAW_PLACE(5), {RAW_HANDLE, OPEN_CHEST}}}, BY_PLAYER},
    {{69, {{RAW_HANDLE, 0}, {RAW_OPTIONAL_NAME}}}, BY_PLAYER},
    {{85, {{RAW_HANDLE, OPEN_CHEST}, {RAW_FLAG}}}, BY_PLAYER},
    {{70, {{RAW_HANDLE, OPEN_CHEST}}}, BY_PLAYER},
    {{74, {{RAW_HANDLE, OPEN_CHEST}}}, BY_PLAYER},
    {{73, {RAW_NAMED(LONGEST_NAME)}}, BY_PLAYER},
    {{192, {{RAW_FLAG}}}, BY_PLAYER},
    {{128, {RAW_ALL_OF("mallory"), {RAW_ITEM, WOOD}, {RAW_COUNT, 1}, {RAW_HOW, 1},
            RAW_NO_TAGS}}, BY_GAME, COFFER_NO_ROOM},
    {{129, {RAW_ALL_OF("mallory"), {RAW_ITEM, WOOD}, {RAW_COUNT, 1}}}, BY_GAME, COFFER_NOT_ENOUGH},
    {{155, {RAW_PLAYER("mallory"), {RAW_RECIPE, 0}, {RAW_COUNT, 1}, {RAW_FLAG}}}, BY_GAME, COFFER_NOT_ENOUGH},
    {{136, {RAW_PLAYER("mallory"), {RAW_OPTIONAL_NAME}, {RAW_SLOT, 0}, {RAW_ITEM, WOOD},
            {RAW_COUNT_OR_ZERO, 1}, RAW_NO_TAGS}}, BY_GAME, COFFER_OVER_CAP},
    {{140, {FIRST_STACK, RAW_NAMED("wear"), {RAW_HOW, 1}, {RAW_SECONDS, INT32_MAX}}}, BY_GAME},
    {{164, {FIRST_STACK, NO_TEXT}}, BY_GAME},
    {{165, {FIRST_STACK, {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{166, {FIRST_STACK}}, BY_GAME},
    {{139, {FIRST_STACK, {RAW_COUNT, 1}, {RAW_FLAG}}}, BY_GAME, COFFER_NOT_ENOUGH},
    {{141, {RAW_NAMED("mallory"), RAW_NAMED("default")}}, BY_GAME},
    {{144, {RAW_NAMED("mallory"), RAW_NAMED("stash")}}, BY_GAME},
    {{145, {{RAW_ITEM, WOOD}, {RAW_COUNT, 1}, RAW_NO_TAGS, {RAW_SECONDS}, {RAW_FLAG}}}, BY_GAME,
     COFFER_NO_ROOM},
    {{146, {RAW_PLAYER("mallory"), RAW_NAMED("mallory")}}, BY_GAME},
    {{147, {RAW_PLAYER("mallory"), RAW_NAMED("mallory")}}, BY_GAME},
    {{197, {{RAW_OPTIONAL_NAME, .text = "world"}, {RAW_NUMBER, INT64_MAX}, {RAW_FLAG}}}, BY_GAME},
    {{148, {RAW_NAMED("world"), {RAW_NUMBER}}}, BY_GAME},
    {{149, {RAW_NAMED("world")}}, BY_GAME},
    {{130, {RAW_NAMED("box"), {RAW_CAPACITY, 4096}, {RAW_FLAG}, {RAW_OPTIONAL_NAME}, {RAW_FLAG}}}, BY_GAME},
    {{133, {RAW_NAMED("box"), RAW_NAMED(LONGEST_NAME), {RAW_SECONDS, INT32_MAX}, {RAW_FLAG}}}, BY_GAME},
    {{134, {RAW_NAMED("box"), RAW_NAMED(LONGEST_NAME)}}, BY_GAME},
    {{167, {RAW_NAMED("box"), {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{135, {RAW_NAMED("box"), {RAW_FLAG, 1}}}, BY_GAME},
    {{131, {RAW_NAMED("box"), {RAW_FLAG}}}, BY_GAME},
    {{132, {RAW_NAMED(LONGEST_NAME), RAW_PLAYER("mallory")}}, BY_GAME},
    {{153, {RAW_ALL_OF("mallory"), KEEP_NOTHING, {RAW_SECONDS}}}, BY_GAME},
    {{154, {RAW_NAMED("pile.3"), RAW_NAMED("mallory")}}, BY_GAME},
    {{151, {RAW_ALL_OF("mallory"), RAW_ALL_OF("trudy"), KEEP_NOTHING, {RAW_COUNT_OR_ZERO}}}, BY_GAME, COFFER_OUT_OF_RANGE},
    {{152, {RAW_ALL_OF("trudy"), KEEP_NOTHING}}, BY_GAME},
    {{156, {RAW_NAMED("mallory"), RAW_NAMED("anvil"), {RAW_SECONDS}, {RAW_FLAG}}}, BY_GAME},
    {{157, {RAW_NAMED("mallory"), RAW_NAMED("anvil")}}, BY_GAME},
    {{158}, BY_GAME},
    {{198, {RAW_PLAYER("mallory"), {RAW_NUMBER, 1}}}, BY_GAME},
    {{199, {RAW_PLAYER("mallory")}}, BY_GAME},
    {{200, {{RAW_OPTIONAL_NAME}, {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{201, {RAW_PLAYER("mallory"), {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{159, {RAW_NAMED("smith"), {RAW_FLAG}, RAW_NAMED("chainmail"), {RAW_SECONDS, INT32_MAX}}}, BY_GAME},
    {{160, {RAW_NAMED("mallory"), NO_TEXT, {RAW_ITEM, WOOD}, {RAW_COUNT, 1}, RAW_NO_TAGS}}, BY_GAME, COFFER_NO_ROOM},
    {{161, {RAW_NAMED("mallory"), NO_TEXT, RAW_ALL_OF("trudy"), KEEP_NOTHING}}, BY_GAME},
    {{204, {{RAW_NUMBER}, {RAW_NUMBER}, {RAW_NUMBER, INT64_MAX}, {RAW_OPTIONAL_NAME}, {RAW_HOW}, {RAW_OPTIONAL_NAME},
            {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{205, {{RAW_OPTIONAL_NAME}, {RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{203, {RAW_NAMED("mallory")}}, BY_PLAYER},
    {{91}, BY_PLAYER},
    {{193, {RAW_PLAYER("mallory")}}, BY_GAME},
    {{194, {RAW_NAMED("wood")}}, BY_GAME},
    {{195, {{RAW_OPTIONAL_NAME}}}, BY_GAME},
    {{196}, BY_GAME},
    {{137, {RAW_NAMED("mallory")}}, BY_GAME},
    {{138, {RAW_NAMED("mallory")}}, BY_GAME},
};

// A negative number, as a careless client writes it, is one of those near the top.
static const struct {
    RawFieldKind kind;
    CofferReason reason;
    size_t count;
    uint64_t values[4];
} extremes[] = {
    {RAW_FLAG,          COFFER_OUT_OF_RANGE,   2, {2, UINT8_MAX}},
    {RAW_SLOT,          COFFER_NO_SUCH_SLOT,   3, {MAIN_SLOTS, INT16_MAX + 1, UINT16_MAX - 1}},
    {RAW_SLOT,          COFFER_OUT_OF_RANGE,   1, {UINT16_MAX}},
    {RAW_IGNORED_SLOT,  COFFER_OUT_OF_RANGE,   1, {UINT16_MAX}},
    {RAW_LIST_LENGTH,   COFFER_OUT_OF_RANGE,   3, {0, 129, UINT16_MAX}},
    {RAW_LIST_LENGTH,   COFFER_MALFORMED,      2, {3, 128}},
    {RAW_CAPACITY,      COFFER_OUT_OF_RANGE,   3, {0, 4097, UINT16_MAX}},
    {RAW_COUNT,         COFFER_OUT_OF_RANGE,   4, {0, 1U << 31, (uint32_t)-5, UINT32_MAX}},
    {RAW_COUNT_OR_ZERO, COFFER_OUT_OF_RANGE,   3, {1U << 31, (uint32_t)-5, UINT32_MAX}},
    {RAW_ITEM,          COFFER_UNKNOWN_ITEM,   2, {0, INT32_MAX}},
    {RAW_ITEM,          COFFER_OUT_OF_RANGE,   2, {1U << 31, UINT32_MAX}},
    {RAW_RECIPE,        COFFER_UNKNOWN_RECIPE, 1, {INT32_MAX}},
    {RAW_RECIPE,        COFFER_OUT_OF_RANGE,   2, {1U << 31, UINT32_MAX}},
    {RAW_SECONDS,       COFFER_OUT_OF_RANGE,   2, {1U << 31, UINT32_MAX}},
    {RAW_NUMBER,        COFFER_OUT_OF_RANGE,   2, {UINT64_C(1) << 63, UINT64_MAX}},
    {RAW_TAG_COUNT,     COFFER_OUT_OF_RANGE,   2, {33, UINT16_MAX}},
    {RAW_TEXT_LENGTH,   COFFER_MALFORMED,      2, {257, UINT32_MAX}},
    {RAW_KEEP_COUNT,    COFFER_OUT_OF_RANGE,   2, {17, UINT16_MAX}},
    {RAW_HOW,           COFFER_OUT_OF_RANGE,   2, {4, UINT8_MAX}},
    {RAW_HANDLE,        COFFER_NOT_OPEN,       2, {UINT64_C(1) << 62, INT64_MAX}},
    {RAW_HANDLE,        COFFER_OUT_OF_RANGE,   2, {UINT64_C(1) << 63, UINT64_MAX}},
};
// clang-format on

#define TEXT(literal) .text = (literal), .text_size = sizeof(literal) - 1
static const RawField bad_names[] = {
    {TEXT(LONGEST_NAME "!")},
    {TEXT(BYTES_62 BYTES_62 BYTES_62 BYTES_62 "255 now")},
    {TEXT("main\0")},
    {TEXT("two\nlines")},
    {TEXT("\x7F")},
    {TEXT("\xC2\x85")},         // a control character beyond ASCII
    {TEXT("\x80")},             // no first byte
    {TEXT("caf\xC3")},          // no last byte
    {TEXT("\xC0\xAF")},         // overlong
    {TEXT("\xED\xA0\x80")},     // a surrogate
    {TEXT("\xF4\x90\x80\x80")}, // past U+10FFFF
};

typedef struct {
    RawClient askers[2];
    uint64_t handle;
    uint64_t state_hash; // covers the player's and the chest's slots and revisions
} Scene;

typedef void Spoiler(Scene *scene, const Row *row, size_t field);

static RawOperation operation_of(const Scene *scene, const Row *row) {
    RawOperation operation = row->operation;
    for (size_t i = 0; i < raw_operation_field_count(&operation); i++) {
        RawField *field = &operation.fields[i];
        if (field->kind == RAW_HANDLE && field->number == OPEN_CHEST) {
            field->number = scene->handle;
        }
    }
    return operation;
}

static Scene set_scene(const Arena *arena) {
    Scene scene = {.askers = {arena_player(arena, "mallory"), arena_game(arena)}};
    RawClient *game = &scene.askers[BY_GAME];
    assert_int_equal(raw_ask(game, raw_add("mallory", WOOD, 10)).reason, COFFER_OK);
    assert_int_equal(raw_ask(game, raw_create_public_chest(LONGEST_NAME, 3)).reason, COFFER_OK);
    scene.handle = raw_ask(&scene.askers[BY_PLAYER], raw_open(LONGEST_NAME)).value;
    scene.state_hash = raw_ask(&scene.askers[BY_PLAYER], raw_sync()).value;
    return scene;
}

// Running the rows as they stand shows that each refusal was due to what had been spoiled.
static void end_scene(Scene *scene) {
    assert_int_equal(raw_ask(&scene->askers[BY_PLAYER], raw_sync()).value, scene->state_hash);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        unsigned reason = raw_ask(&scene->askers[row->asker], operation_of(scene, row)).reason;
        if (reason != COFFER_OK) {
            fail_msg("request %u was refused with %u", row->operation.type, reason);
        }
    }
    raw_free(&scene->askers[BY_PLAYER]);
    raw_free(&scene->askers[BY_GAME]);
}

static void expect_refusal(Scene *scene, const Row *row, size_t field, RawField value,
                           CofferReason expected) {
    RawOperation operation = operation_of(scene, row);
    value.kind = operation.fields[field].kind;
    operation.fields[field] = value;
    unsigned reason = raw_ask(&scene->askers[row->asker], operation).reason;
    if (reason != expected) {
        fail_msg("request %u with field %zu as %llu or \"%s\": reason %u, not %u", operation.type,
                 field, (unsigned long long)value.number, value.text ? value.text : "", reason,
                 expected);
    }
}

static void spoil_each_field(const Arena *arena, Spoiler *spoil) {
    Scene scene = set_scene(arena);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        for (size_t field = 0; field < raw_operation_field_count(&row->operation); field++) {
            spoil(&scene, row, field);
        }
    }
    end_scene(&scene);
}

static void spoil_number(Scene *scene, const Row *row, size_t field) {
    RawFieldKind kind = row->operation.fields[field].kind;
    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        for (size_t n = 0; extremes[i].kind == kind && n < extremes[i].count; n++) {
            expect_refusal(scene, row, field, (RawField){.number = extremes[i].values[n]},
                           extremes[i].reason);
        }
    }
    if (kind == RAW_COUNT || kind == RAW_COUNT_OR_ZERO) {
        expect_refusal(scene, row, field, (RawField){.number = INT32_MAX}, row->at_largest_count);
    }
}

static void spoil_name(Scene *scene, const Row *row, size_t field) {
    RawFieldKind kind = row->operation.fields[field].kind;
    if (kind == RAW_NAME) {
        expect_refusal(scene, row, field, (RawField){.text = ""}, COFFER_BAD_NAME);
    } else if (kind != RAW_OPTIONAL_NAME) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(bad_names); i++) {
        expect_refusal(scene, row, field, bad_names[i], COFFER_BAD_NAME);
    }
}

static void numbers_at_their_extremes_are_refused(void **state) {
    spoil_each_field(*state, spoil_number);
}

static void bad_names_are_refused(void **state) {
    spoil_each_field(*state, spoil_name);
}

static void an_operation_cut_short_anywhere_is_refused(void **state) {
    Scene scene = set_scene(*state);
    Buffer whole = {0};
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        RawClient *asker = &scene.askers[row->asker];
        RawOperation operation = operation_of(&scene, row);
        whole.size = 0;
        raw_operation_put(&whole, &operation);
        for (size_t size = RAW_SECTION_HEADER_BYTES; size < whole.size; size++) {
            raw_draft_header(asker, ++asker->sequence);
            size_t start = asker->draft.size;
            buffer_append(&asker->draft, (Slice){whole.data, size});
            raw_section_end(&asker->draft, start);
            assert_int_equal(raw_ask_draft(asker).reason, COFFER_MALFORMED);
        }
    }
    buffer_free(&whole);
    end_scene(&scene);
}

static void a_player_cannot_send_the_games_requests(void **state) {
    Scene scene = set_scene(*state);
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++) {
        if (row->asker == BY_GAME) {
            assert_int_equal(raw_ask(&scene.askers[BY_PLAYER], row->operation).reason,
                             COFFER_NOT_ALLOWED);
        }
    }
    end_scene(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARENA_TEST_WITH(numbers_at_their_extremes_are_refused, "--rate-limit=0"),
        ARENA_TEST_WITH(bad_names_are_refused, "--rate-limit=0"),
        ARENA_TEST_WITH(an_operation_cut_short_anywhere_is_refused, "--rate-limit=0"),
        ARENA_TEST(a_player_cannot_send_the_games_requests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
