// The generator's reader of the public headers.
#include "cmocka_all.h"
#include "generator/header.h"

static const char SAMPLE[] = "#ifndef A_H\r\n"
                             "#define A_H\r\n"
                             "#ifdef __cplusplus\n"
                             "extern \"C\" {\n"
                             "#endif\n"
                             "/* ---- Things */\n"
                             "\n"
                             "#define LOCAL \"local\"\n"
                             "enum { ROOM = 512 };\n"
                             "typedef enum { ONE, TWO = 64, /* second */\n"
                             "    THREE } Kind;\n"
                             "typedef struct {\n"
                             "    Kind kinds[ROOM]; /* all */\n"
                             "    bool (*ask)(void *context);\n"
                             "} Table;\n"
                             "/* Both give\n"
                             " * text. */\n"
                             "COFFER_API const char *first(void);\n"
                             "COFFER_API const char *second(const Table *table); /* Static. */\n"
                             "\n"
                             "COFFER_API void third(void);\n"
                             "#endif\n";

static void it_reads_each_kind_of_declaration(void **state) {
    (void)state;
    Header header = {0};
    assert_true(header_parse(&header, "a.h", slice_of(SAMPLE), &(Problem){""}));
    assert_int_equal(header.declarations.count, 7);
    assert_string_equal(header_find(&header, "LOCAL")->text, "local");

    const CEnumerator *kinds = header_find(&header, "Kind")->enumerators.at;
    assert_string_equal(kinds[1].comment, "second");
    assert_int_equal(kinds[2].value, 65);

    const CVariable *fields = header_find(&header, "Table")->variables.at;
    assert_int_equal(fields[0].array_length, 512);
    assert_string_equal(fields[0].comment, "all");
    assert_true(fields[1].is_callback && c_type_is(fields[1].parameters.at[0].type, "void *"));

    assert_string_equal(header_find(&header, "first")->comment, "Both give text.");
    const CDeclaration *second = header_find(&header, "second");
    assert_true(c_type_is(second->type, "const char *") && !c_type_is(second->type, "char *"));
    assert_string_equal(second->section, "Things");
    assert_string_equal(second->comment, "Static.");
    assert_string_equal(second->group_comment, "Both give text.");
    assert_string_equal(header_find(&header, "third")->group_comment, "");
    header_free(&header);
}

static void it_names_the_line_that_it_does_not_understand(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"\nstatic inline int f(void) {}", "a.h:2: expected COFFER_API, typedef, enum or #define"},
        {"COFFER_API long f(void);", "a.h:1: expected a type that bindings know"},
        {"COFFER_API void f(char **names);", "a.h:1: expected a name"},
        {"typedef struct { bool a : 1; } A;", "a.h:1: expected ;, but found \":\""},
        {"enum { A = 1 << 2 };", "a.h:1: expected }"},
        {"enum { A = 010 };", "a.h:1: expected a decimal number"},
        {"#define A 1", "a.h:1: expected quoted text"},
        {"#ifndef A\n#if B\nenum { C };", "a.h:3: a binding cannot have a declaration under #if"},
        {"/* open", "a.h:1: */ is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Header header = {0};
        Problem problem = {""};
        assert_false(header_parse(&header, "a.h", slice_of(CASES[i][0]), &problem));
        problem.text[strlen(CASES[i][1])] = '\0';
        assert_string_equal(problem.text, CASES[i][1]);
        header_free(&header);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_reads_each_kind_of_declaration),
        cmocka_unit_test(it_names_the_line_that_it_does_not_understand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
