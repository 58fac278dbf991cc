// Paths and files as Windows has them. It works in the current folder.
#include "clock/clock.h"
#include "cmocka_all.h"
#include "os/file.h"
#include "os/lock.h"

#include <string.h>
#include <windows.h>

static Problem problem;

static void assert_beside(const char *file, const char *path, const char *expected) {
    char *found = path_beside(file, path);
    assert_string_equal(found, expected);
    free(found);
}

static void assert_holds(const char *path, const char *expected) {
    Buffer text = {0};
    assert_true(file_read(path, 100, &text, &problem));
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
}

static void paths_have_drives_shares_and_either_slash(void **state) {
    (void)state;
    assert_beside("C:\\game/saves\\a.db", "b", "C:\\game/saves\\b");
    assert_beside("C:a.db", "b", "C:b");
    assert_beside("a.db", "b", "b");
    assert_beside("C:\\game\\a.db", "D:/b", "D:/b");
    assert_beside("C:\\game\\a.db", "\\\\host\\share\\b", "\\\\host\\share\\b");
    assert_int_equal(system_root_bytes("\\\\host\\share\\b"), strlen("\\\\host\\share\\"));
    assert_int_equal(system_root_bytes("//host"), strlen("//host"));
    assert_int_equal(system_root_bytes(""), 0);
}

static void names_are_utf8_and_bytes_are_kept(void **state) {
    (void)state;
    assert_true(folder_make("ä\\保存/🎮\\", &problem));
    assert_true(file_write_private("ä/保存/🎮/я", slice_of("old, and longer"), &problem));
    assert_true(file_write_private("ä/保存/🎮/я", slice_of("a\r\n\x1Az\n"), &problem));
    assert_int_not_equal(GetFileAttributesW(L"ä\\保存\\🎮\\я"), INVALID_FILE_ATTRIBUTES);
    assert_holds("ä\\保存\\🎮\\я", "a\r\n\x1Az\n");
    FileStatus status = system_status("ä/保存/🎮/я");
    assert_true(status.is_file && status.bytes == 6);
    assert_true(llabs(status.written_ms - wall_ms()) < 3600 * 1000);
    assert_true(system_can_write_in("ä/保存/."));
    assert_false(system_can_write_in("missing"));
}

static void a_failure_has_its_cause(void **state) {
    (void)state;
    assert_false(file_read("нет", 1, &(Buffer){0}, &problem));
    assert_string_equal(problem.text, "cannot read нет: File not found (error 2)");
    assert_false(folder_make("s\xE4ve", &problem)); // Latin-1, as in main's arguments
    assert_non_null(strstr(problem.text, "(error 123)"));
    assert_true(system_remove("missing/file"));
}

static void a_folder_is_listed_in_order_without_what_is_hidden(void **state) {
    (void)state;
    static const char *const NAMES[] = {"c/я.json", "c/a/z.JSON", "c/B.json", "c/.x.json",
                                        "c/notes.txt"};
    assert_true(folder_make("c/a", &problem));
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        assert_true(file_write_private(NAMES[i], (Slice){0}, &problem));
    }
    Paths paths = {0};
    assert_true(paths_collect(&paths, "c\\", ".json", &problem));
    assert_int_equal(paths.count, 3);
    assert_string_equal(paths.at[0], "c\\B.json");
    assert_string_equal(paths.at[1], "c\\a/z.JSON");
    assert_string_equal(paths.at[2], "c\\я.json");
    paths_free(&paths);
}

static DWORD WINAPI close_soon(void *handle) {
    Sleep(100);
    return (DWORD)CloseHandle(handle);
}

static void a_file_is_replaced_once_a_scanner_lets_go(void **state) {
    (void)state;
    assert_true(file_write_private("scanned", slice_of("old"), &problem));
    HANDLE scanner = CreateFileW(L"scanned", GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    assert_false(file_write_private("scanned", slice_of("lost"), &problem));
    CloseHandle(CreateThread(NULL, 0, close_soon, scanner, 0, NULL));
    assert_true(file_write_private("scanned", slice_of("new"), &problem));
    assert_holds("scanned", "new");
}

static void a_lock_keeps_out_its_own_process_but_no_reader(void **state) {
    (void)state;
    int lock = lock_take("lock", &problem);
    assert_true(lock >= 0);
    assert_int_equal(lock_take("LOCK", &problem), LOCK_IS_TAKEN);
    assert_holds("lock", "");
    lock_release(lock);
    assert_true(lock_take("lock", &problem) >= 0);
    assert_int_equal(lock_take("missing/lock", &problem), LOCK_FAILED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_have_drives_shares_and_either_slash),
        cmocka_unit_test(names_are_utf8_and_bytes_are_kept),
        cmocka_unit_test(a_failure_has_its_cause),
        cmocka_unit_test(a_folder_is_listed_in_order_without_what_is_hidden),
        cmocka_unit_test(a_file_is_replaced_once_a_scanner_lets_go),
        cmocka_unit_test(a_lock_keeps_out_its_own_process_but_no_reader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
