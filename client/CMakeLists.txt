coffer_layer(coffer_client_core FOLDERS core USES coffer_rules)
target_include_directories(coffer_client_core PUBLIC include)
coffer_layer(coffer_client_net FOLDERS net USES coffer_client_core coffer_net)
target_compile_definitions(coffer_client_net PRIVATE _GNU_SOURCE) # dladdr

# For looking names up. Since glibc 2.34, both are in the C library.
find_package(Threads REQUIRED)
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE system_libraries)
list(APPEND system_libraries ${CMAKE_THREAD_LIBS_INIT})

# The library is those two layers and all below them, with only coffer.h's symbols visible.
set(layers coffer_client_net coffer_client_core coffer_net coffer_rules coffer_slots coffer_catalog
           coffer_proto coffer_base coffer_clock)
set(dependencies libenet libcjson libutf8proc libcrypto zlib)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
list(TRANSFORM dependencies PREPEND PkgConfig::coffer_ OUTPUT_VARIABLE libraries)
list(APPEND libraries ${system_libraries})

add_library(coffer_shared SHARED ${objects})
set_target_properties(coffer_shared PROPERTIES EXPORT_NAME coffer VERSION ${PROJECT_VERSION} SOVERSION 0)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # An archive has no hidden symbols, so its objects are joined into one, and theirs made local.
  # What GCC keeps for optimizing cofferd goes, since it would bring them back.
  add_custom_command(OUTPUT coffer.o
    COMMAND ${CMAKE_LINKER} -r -o coffer.o ${objects}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden -R .gnu.lto_* -R .gnu.debuglto_* coffer.o
    DEPENDS ${layers} ${objects} COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${CMAKE_CURRENT_BINARY_DIR}/coffer.o)
endif()
add_library(coffer_static STATIC ${objects})
set_target_properties(coffer_static PROPERTIES EXPORT_NAME static LINKER_LANGUAGE C)

foreach(library coffer_shared coffer_static)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME coffer)
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${libraries}>")
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(Coffer::coffer ALIAS coffer_shared)
add_library(Coffer::static ALIAS coffer_static)
if(PROJECT_IS_TOP_LEVEL)
  include(packaging/install.cmake)
endif()

if(COFFER_PROGRAMS)
  coffer_find(libedit)
  # The headless program's other transport. The library itself knows nothing of it.
  coffer_layer(coffer_websocket FOLDERS websocket USES coffer_static coffer_proto coffer_clock)
  target_link_libraries(coffer_websocket PRIVATE coffer_stream)
  # These see coffer.h and the general helpers, but nothing else of the client.
  coffer_layer(coffer_language FOLDERS cli/language USES coffer_static coffer_base)
  target_compile_definitions(coffer_language PRIVATE _GNU_SOURCE) # strptime and timegm
  coffer_layer(coffer_loopback FOLDERS cli/loopback)
  coffer_layer(coffer_stage FOLDERS cli/stage cli/stage/statements cli/stage/text cli/stage/rig
               USES coffer_language coffer_loopback coffer_os coffer_websocket)
  # This one speaks the wire itself.
  coffer_layer(coffer_bench FOLDERS bench USES coffer_static coffer_udp_group coffer_websocket coffer_os)
  file(GLOB cli CONFIGURE_DEPENDS cli/*.c)
  add_executable(coffer ${cli})
  coffer_offer_headers(coffer cli)
  target_link_libraries(coffer PRIVATE coffer_stage coffer_bench PkgConfig::coffer_libedit)

  add_executable(example_craft examples/craft.c)
  target_link_libraries(example_craft PRIVATE Coffer::coffer)
  add_executable(example_sandbox examples/sandbox/main.c examples/sandbox/play.c examples/sandbox/world.c)
  target_link_libraries(example_sandbox PRIVATE Coffer::coffer)
endif()
