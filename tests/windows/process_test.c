// An engine loads the DLLs as plug-ins, uses them, and unloads them. They leave its process alone.
#include "cmocka_all.h"
#include "coffer_server.h"
#include "test_server.h"

#include <windows.h>
// After the one that it needs.
#include <tlhelp32.h>

// The function of that name in the module, with its type in the header.
#define CALL(module, name) ((__typeof__(&(name)))(void (*)(void))GetProcAddress(module, #name))

static int count_threads(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {sizeof thread};
    int count = 0;
    for (BOOL is_found = Thread32First(snapshot, &thread); is_found;
         is_found = Thread32Next(snapshot, &thread)) {
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    }
    CloseHandle(snapshot);
    return count;
}

static volatile LONG is_interrupted;

static BOOL WINAPI note_interrupt(DWORD event) {
    (void)event;
    InterlockedExchange(&is_interrupted, true);
    return TRUE;
}

static CofferServer *start_hosting(HMODULE dll, int64_t *port) {
    CofferServerOptions options = {sizeof options, "save",
                                   .catalog_text = "{\"items\": [{\"key\": \"gold\"}]}"};
    CofferServer *server = CALL(dll, coffer_server_start)(&options, NULL, 0);
    assert_non_null(server);
    *port = CALL(dll, coffer_server_listen)(server, "localhost:0", NULL, 0);
    assert_true(*port > 0);
    return server;
}

// The newest handler of Ctrl-C is called first, so one that the DLL had left would crash.
static void the_server_leaves_nothing_behind(void **state) {
    (void)state;
    SetErrorMode(0);
    assert_true(SetConsoleCtrlHandler(note_interrupt, TRUE));
    int threads = count_threads();
    for (int round = 0; round < 2; round++) {
        HMODULE dll = LoadLibraryW(L"coffer_server.dll");
        assert_non_null(dll);
        CofferServer *server = start_hosting(dll, &(int64_t){0});
        assert_true(count_threads() > threads);
        assert_int_equal(GetErrorMode(), 0);
        CALL(dll, coffer_server_stop)(server);
        assert_int_equal(count_threads(), threads);
        assert_true(FreeLibrary(dll));
        assert_null(GetModuleHandleW(L"coffer_server.dll"));
    }
    // Windows starts a thread at this function for each such event.
    FARPROC deliver = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    assert_non_null(deliver);
    CloseHandle(CreateThread(NULL, 0, (LPTHREAD_START_ROUTINE)(void (*)(void))deliver,
                             LongToPtr(CTRL_BREAK_EVENT), 0, NULL));
    for (int64_t started_ms = test_now_ms(); !is_interrupted;) {
        test_keep_waiting(started_ms, "the game's own handler");
    }
}

static void log_in_and_unload(const char *host, int64_t port, const char *ticket) {
    HMODULE dll = LoadLibraryW(L"coffer.dll");
    assert_non_null(dll);
    CofferClient *client = CALL(dll, coffer_create)();
    char *address = alloc_printf("%s:%d", host, (int)port);
    assert_int_equal(CALL(dll, coffer_connect)(client, address, ticket), COFFER_OK);
    free(address);
    for (int64_t started_ms = test_now_ms(); CALL(dll, coffer_state)(client) != COFFER_READY;) {
        CALL(dll, coffer_poll)(client);
        test_keep_waiting(started_ms, "the login");
    }
    CALL(dll, coffer_destroy)(client);
    assert_true(FreeLibrary(dll));
}

// A look-up's thread may outlive every client.
static void the_client_stays_loaded_once_it_has_looked_a_name_up(void **state) {
    (void)state;
    HMODULE dll = LoadLibraryW(L"coffer_server.dll");
    int64_t port = 0;
    CofferServer *server = start_hosting(dll, &port);
    char ticket[COFFER_TICKET_BYTES];
    CALL(dll, coffer_server_make_ticket)(server, ticket, "ann", COFFER_PLAYER, 600);
    log_in_and_unload("127.0.0.1", port, ticket);
    assert_null(GetModuleHandleW(L"coffer.dll"));
    log_in_and_unload("localhost", port, ticket);
    assert_non_null(GetModuleHandleW(L"coffer.dll"));
    CALL(dll, coffer_server_stop)(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_server_leaves_nothing_behind),
        cmocka_unit_test(the_client_stays_loaded_once_it_has_looked_a_name_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
