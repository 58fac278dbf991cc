# Builds a simulator for each bug of bugs.cmake.
function(planted_bug name)
  cmake_parse_arguments(PARSE_ARGV 1 bug "" "FILE;FIND;PUT;CAUGHT_BY;SEED" "")
  if(NOT bug_SEED)
    set(bug_SEED 1)
  endif()
  coffer_plant(${name} ${bug_FILE} "${bug_FIND}" "${bug_PUT}")
  add_executable(planted_${name} ${name}.c)
  target_compile_options(planted_${name} PRIVATE -w)
  target_link_libraries(planted_${name} PRIVATE coffer_sim_main)
  set_target_properties(planted_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  coffer_sim_test(planted.${name} ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:planted_${name}>
                  -DCAUGHT_BY=${bug_CAUGHT_BY} -DSEED=${bug_SEED}
                  -P ${CMAKE_CURRENT_SOURCE_DIR}/catch.cmake)
endfunction()

include(bugs.cmake)
