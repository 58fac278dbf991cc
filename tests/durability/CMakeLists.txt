# It goes into cofferd by LD_PRELOAD, ahead of any sanitizer's runtime, so it is built without one.
add_library(failing_disk MODULE failing_disk.c)
target_compile_definitions(failing_disk PRIVATE _GNU_SOURCE)
target_compile_options(failing_disk PRIVATE -fno-sanitize=all)
set_target_properties(failing_disk PROPERTIES C_VISIBILITY_PRESET default LINK_OPTIONS "")

foreach(name kills disk backup)
  add_executable(${name}_test ${name}_test.c traffic.c)
  target_link_libraries(${name}_test PRIVATE coffer_test_client)
  target_compile_definitions(${name}_test PRIVATE FAILING_DISK_PATH="$<TARGET_FILE:failing_disk>")
  add_dependencies(${name}_test failing_disk)
  add_test(NAME durability/${name} COMMAND ${name}_test)
  set_tests_properties(durability/${name} PROPERTIES LABELS durability)
endforeach()
