add_executable(godot-cases prediction/cases.c prediction/scene.c)
target_include_directories(godot-cases PRIVATE ../support)
target_link_libraries(godot-cases PRIVATE coffer_rules coffer_os)
