# The tests of a build for Windows, which tests/kits/windows.sh runs under Wine.
if(NOT WIN32)
  return()
endif()
coffer_find(cmocka)
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_link_options(-static) # for the thread-local variables of GCC

# As much of the other suites' support as the portable tests need.
file(GLOB kit CONFIGURE_DEPENDS ${tests}/conformance/kit/*.c)
add_library(coffer_windows_support STATIC waiting.c ${kit} ${tests}/support/wire/wiretap.c ${tests}/embedded/rig.c)
target_include_directories(coffer_windows_support PUBLIC ${tests}/support ${tests}/support/wire
  ${tests}/conformance/kit ${tests}/embedded $<TARGET_PROPERTY:coffer_server_shared,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(coffer_windows_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(coffer_windows_support PUBLIC coffer_proto coffer_os PkgConfig::coffer_cmocka)

# coffer_windows_test(NAME SOURCE [LIBRARY]...)
function(coffer_windows_test name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE coffer_windows_support ${ARGN})
endfunction()

coffer_windows_test(crypto_test ${tests}/unit/crypto_test.c)
coffer_windows_test(vectors_test ${tests}/unit/vectors_test.c coffer_client_core)
coffer_windows_test(conformance-replay ${tests}/conformance/replay.c Coffer::coffer)
coffer_windows_test(conformance-play ${tests}/conformance/play.c Coffer::coffer)
coffer_windows_test(embedded_calls_test ${tests}/embedded/calls_test.c Coffer::coffer Coffer::server)
coffer_windows_test(embedded_miner "${tests}/embedded/miner.c;plain_lines.c" Coffer::coffer Coffer::server)

coffer_windows_test(clock_test clock_test.c)
coffer_windows_test(files_test files_test.c)
coffer_windows_test(process_test process_test.c)
coffer_windows_test(socket_test socket_test.c coffer_local_address)
coffer_windows_test(host "host.c;plain_lines.c" Coffer::coffer Coffer::server)
coffer_windows_test(sharer "sharer.c;plain_lines.c" Coffer::coffer)
