// The generator's reader of the public headers. What it accepts is whole.
#include "generator/header.h"
#include "fuzz.h"

void fuzz_one(Slice input) {
    Header header = {0};
    Problem problem = {""};
    bool is_read = header_parse(&header, "input.h", input, &problem);
    REQUIRE(is_read || slice_starts_with(slice_of(problem.text), "input.h:"));
    HEADER_EACH (declaration, &header) {
        REQUIRE((*declaration->name == '\0') == (declaration->kind == C_CONSTANTS));
        REQUIRE(strchr(declaration->comment, '\n') == NULL);
        LIST_EACH (i, declaration->variables) {
            REQUIRE(*declaration->variables.at[i].name && *declaration->variables.at[i].type.name);
        }
    }
    header_free(&header);
}

void fuzz_write_seeds(void) {
    seed_save_text("#ifndef A_H\n#define A_H\n#define NAME \"text\"\n#endif\n");
    seed_save_text("/* ---- Part */\nenum { A = 1, B /* b */ };\ntypedef enum { C = B, } D;\n");
    seed_save_text("typedef struct A A;\n/* One\n * two */\nCOFFER_API const A *f(char t[2]);\n");
    seed_save_text("typedef int64_t A;\ntypedef struct { A a; void (*f)(void *b); } B;\n");
}
