# browser.sh needs Chromium, so `./dev kits web` runs it.
add_executable(web_transports transports_test.c)
target_link_libraries(web_transports PRIVATE coffer_arena)
add_test(NAME web/transports COMMAND web_transports)

foreach(name options tls)
  add_test(NAME web/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh)
endforeach()
set_tests_properties(web/transports web/options web/tls PROPERTIES LABELS web
  ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
