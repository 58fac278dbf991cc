# Builds a simulator for each bug of bugs.cmake. Its patched copy of one source file is linked
# ahead of the libraries, so the linker never takes the original.
function(planted_bug name)
  cmake_parse_arguments(PARSE_ARGV 1 bug "" "FILE;FIND;PUT;CAUGHT_BY;SEED" "")
  if(NOT bug_SEED)
    set(bug_SEED 1)
  endif()
  set(original ${PROJECT_SOURCE_DIR}/${bug_FILE})
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  # Files carry the two texts, since a command line would split them at each semicolon.
  file(GENERATE OUTPUT ${stem}.find CONTENT "${bug_FIND}")
  file(GENERATE OUTPUT ${stem}.put CONTENT "${bug_PUT}")
  add_custom_command(
    OUTPUT ${stem}.c
    COMMAND ${CMAKE_COMMAND} -DORIGINAL=${original} -DSTEM=${stem}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/plant.cmake
    DEPENDS ${original} ${stem}.find ${stem}.put plant.cmake
    VERBATIM)

  add_executable(planted_${name} ${stem}.c)
  target_compile_options(planted_${name} PRIVATE -w)
  target_link_libraries(planted_${name} PRIVATE coffer_sim_main)
  set_target_properties(planted_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  coffer_sim_test(planted.${name} ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:planted_${name}>
                  -DCAUGHT_BY=${bug_CAUGHT_BY} -DSEED=${bug_SEED}
                  -P ${CMAKE_CURRENT_SOURCE_DIR}/catch.cmake)
endfunction()

include(bugs.cmake)
