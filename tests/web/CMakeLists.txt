# browser.sh needs Chromium, so `./dev kits web` runs it.
find_package(Threads REQUIRED)
coffer_test_layer(coffer_test_site FOLDERS site USES coffer_web coffer_raw_client Threads::Threads)

add_executable(web_transports transports_test.c)
target_link_libraries(web_transports PRIVATE coffer_arena)
foreach(name requests answers)
  add_executable(web_${name} ${name}_test.c)
  target_link_libraries(web_${name} PRIVATE coffer_test_site)
endforeach()

foreach(name transports requests answers)
  add_test(NAME web/${name} COMMAND web_${name})
  set_tests_properties(web/${name} PROPERTIES LABELS web)
endforeach()
foreach(name options tls sites)
  add_test(NAME web/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
  set_tests_properties(web/${name} PROPERTIES LABELS web)
endforeach()
set_tests_properties(web/transports web/options web/tls web/sites PROPERTIES
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
