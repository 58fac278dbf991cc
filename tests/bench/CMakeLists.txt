foreach(name echo_server echo_load sync_probe herd populate catalog sleepers)
  add_executable(bench_${name} ${name}.c)
endforeach()
target_compile_definitions(bench_echo_server PRIVATE _DEFAULT_SOURCE) # SO_REUSEPORT
target_link_libraries(bench_echo_server PRIVATE coffer_net coffer_os)
target_link_libraries(bench_echo_load PRIVATE coffer_bench)
target_link_libraries(bench_sync_probe PRIVATE coffer_bench)
target_link_libraries(bench_herd PRIVATE coffer_bench)
target_link_libraries(bench_populate PRIVATE coffer_sqlite coffer_documents)
target_link_libraries(bench_catalog PRIVATE coffer_static coffer_base coffer_clock)
target_link_libraries(bench_sleepers PRIVATE coffer_static coffer_base coffer_clock)

add_library(bench_no_cipher MODULE no_cipher.c)
target_compile_definitions(bench_no_cipher PRIVATE _GNU_SOURCE) # RTLD_NEXT
set_target_properties(bench_no_cipher PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

file(GLOB stalls CONFIGURE_DEPENDS stalls/*.c)
add_executable(bench_stalls ${stalls})
target_compile_definitions(bench_stalls PRIVATE _GNU_SOURCE) # sched_setaffinity
target_link_libraries(bench_stalls PRIVATE coffer_fairness_rig)

add_custom_target(bench_tools DEPENDS coffer cofferd bench_stalls bench_catalog bench_sleepers bench_no_cipher
                  bench_echo_server bench_echo_load bench_sync_probe bench_herd bench_populate)
