// The ordered set behind paged lists, against a plain array.
#include "base/sorted_names.h"
#include "cmocka_all.h"
#include "random.h"

#include <stdio.h>

enum { NAMES = 2000, STEPS = 20000 };

typedef struct {
    char text[8];
} Name;

static Slice name_of(Name *room, int number) {
    snprintf(room->text, sizeof room->text, "%04d", number % NAMES);
    return slice_of(room->text);
}

static void expect_next(const SortedName *found, const bool *is_present, int from) {
    while (from < NAMES && !is_present[from]) {
        from++;
    }
    assert_int_equal(found != NULL, from < NAMES);
    assert_true(!found || slice_equal(sorted_name_text(found), name_of(&(Name){0}, from)));
}

static void it_agrees_with_an_array(void **state) {
    (void)state;
    SortedNames names = {0};
    bool is_present[NAMES] = {0};
    uint64_t seed = 1;
    for (int step = 0; step < STEPS; step++) {
        int number = (int)random_below(&seed, NAMES);
        Slice name = name_of(&(Name){0}, number);
        expect_next(sorted_names_from(&names, name), is_present, number);
        expect_next(sorted_names_after(&names, name), is_present, number + 1);
        if (is_present[number] || step % 3 == 0) {
            sorted_names_remove(&names, name);
            is_present[number] = false;
        } else {
            sorted_names_add(&names, name);
            is_present[number] = true;
            expect_next(sorted_name_next(sorted_names_from(&names, name)), is_present, number + 1);
        }
    }
    sorted_names_clear(&names);
    assert_null(sorted_names_from(&names, (Slice){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_agrees_with_an_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
