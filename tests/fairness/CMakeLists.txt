find_package(Threads REQUIRED)

# The benchmark's part `stalls` stands on this too.
coffer_test_layer(coffer_fairness_rig FOLDERS rig
                  USES coffer_test_client coffer_test_relay PkgConfig::coffer_libpq Threads::Threads)
target_compile_definitions(coffer_fairness_rig PRIVATE FAIRNESS_CATALOG="${CMAKE_CURRENT_SOURCE_DIR}/catalog.json")

# Further arguments are a command to run it under.
function(fairness_test name)
  add_executable(fairness_${name} ${name}_test.c fixture.c)
  target_link_libraries(fairness_${name} PRIVATE coffer_fairness_rig)
  add_test(NAME fairness/${name} COMMAND ${ARGN} $<TARGET_FILE:fairness_${name}>)
  set_tests_properties(fairness/${name} PROPERTIES LABELS fairness)
endfunction()

foreach(name budget consumers followers ledger logins pestering quotas reads)
  fairness_test(${name})
endforeach()

fairness_test(database ${PROJECT_SOURCE_DIR}/tests/postgres/with_database)
set_tests_properties(fairness/database PROPERTIES LABELS "fairness;postgres"
                     ENVIRONMENT TEST_DATABASE_SETTING=fsync=off) # it never crashes the database
