# The extension with which Godot's addon starts the embedded server. The target coffer_godot makes
# the folder addons/coffer_server in the build folder, to be copied into a project. With
# COFFER_PINNED_SOURCES its library stands alone, as a game needs that goes to other machines.
set(COFFER_GODOT "" CACHE FILEPATH "Godot 4.6 or later, to build its extension")
if(NOT COFFER_GODOT)
  return()
endif()

if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/gdextension_interface.h)
  execute_process(COMMAND ${COFFER_GODOT} --quiet --headless --dump-gdextension-interface
                  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
endif()

add_library(coffer_godot MODULE EXCLUDE_FROM_ALL class.c entry.c godot.c link.c server.c)
target_include_directories(coffer_godot SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(coffer_godot PRIVATE coffer_embedded)

# Godot's names for the platform, as in coffer_server.gdextension.
string(TOLOWER ${CMAKE_SYSTEM_NAME}.${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE amd64 x86_64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
set(folder ${PROJECT_BINARY_DIR}/addons/coffer_server)
set_target_properties(coffer_godot PROPERTIES OUTPUT_NAME coffer_godot.${platform} PREFIX ""
                                              LIBRARY_OUTPUT_DIRECTORY $<1:${folder}>)
configure_file(coffer_server.gdextension ${folder}/coffer_server.gdextension COPYONLY)
get_property(licences GLOBAL PROPERTY COFFER_LICENCES)
file(COPY ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${folder})
file(COPY ${licences} DESTINATION ${folder}/licences)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Godot may have an ENet or a zlib of its own, which must not stand in for the server's. OpenSSL
  # leaves a destructor with each thread that has used it, so its code must stay once it is loaded.
  target_link_options(coffer_godot PRIVATE LINKER:--exclude-libs,ALL,--no-undefined,-z,nodelete)
elseif(MINGW)
  target_link_options(coffer_godot PRIVATE -static) # libgcc and libwinpthread, if it needs them
endif()
