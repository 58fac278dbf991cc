cmake_minimum_required(VERSION 3.22)
project(Coffer VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "An authoritative inventory server for multiplayer games")

include(CMakeDependentOption)
cmake_dependent_option(COFFER_PROGRAMS "Build cofferd and coffer; without them, only the libraries"
                       ${PROJECT_IS_TOP_LEVEL} "NOT WIN32" OFF)
if(WIN32)
  set(COFFER_PLATFORM windows)
  set(embeds_by_default ${PROJECT_IS_TOP_LEVEL})
else()
  set(COFFER_PLATFORM posix)
  set(embeds_by_default ${COFFER_PROGRAMS})
endif()
option(COFFER_EMBEDDED "Build libcoffer_server, which needs libuv and SQLite" ${embeds_by_default})
option(COFFER_TESTS "Build the tests, which need cmocka" OFF)
option(COFFER_WERROR "Treat warnings as errors" OFF)
set(COFFER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# coffer looks for cofferd beside itself.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(COFFER_VERSION="${PROJECT_VERSION}")
if(COFFER_PROGRAMS OR COFFER_EMBEDDED)
  set(COFFER_HAS_ENGINE ON)
endif()
if(WIN32)
  # Windows 10, and as few of windows.h's macros as can be had.
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI NOMINMAX
                          _CRT_SECURE_NO_WARNINGS _WINSOCK_DEPRECATED_NO_WARNINGS)
elseif(COFFER_HAS_ENGINE) # the client library alone needs nothing of POSIX but its steady clock
  add_compile_definitions(_POSIX_C_SOURCE=200809L)
endif()
if(MSVC)
  add_compile_options(/utf-8 /Zc:preprocessor)
  # Unless the game that builds it has chosen, the DLLs need no Visual C++ runtime beside them.
  if(NOT DEFINED CMAKE_MSVC_RUNTIME_LIBRARY)
    set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
  endif()
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wformat=2 -Wundef -Wvla -Wwrite-strings
    # Initializers leave out what is zero.
    -Wno-missing-field-initializers
    $<$<BOOL:${COFFER_WERROR}>:-Werror>)
endif()
if(COFFER_SANITIZE)
  add_compile_options(-fsanitize=${COFFER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${COFFER_SANITIZE})
endif()
# A request crosses dozens of small files, so cofferd is a tenth faster if GCC optimizes across them.
# Its layers' objects hold plain code too, with which all other programs link quickly.
if(COFFER_PROGRAMS AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND NOT COFFER_SANITIZE
   AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(COFFER_LTO -flto -ffat-lto-objects)
  add_link_options(-fno-lto)
endif()

include(GNUInstallDirs)
include(shared/dependencies/dependencies.cmake)
include(client/packaging/library.cmake)

# Lets the target and its users include each header of the folders as "folder/name.h". A header of
# one line stands in for each, since the folders' parent would show their siblings too.
function(coffer_offer_headers target)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/headers/${target})
  file(GLOB found ${root}/*/*)
  set_property(GLOBAL APPEND PROPERTY COFFER_HEADERS_FOUND ${found})
  foreach(folder IN LISTS ARGN)
    get_filename_component(folder ${folder} ABSOLUTE)
    cmake_path(GET folder PARENT_PATH parent)
    file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${parent} ${folder}/*.h ${folder}/*.def)
    foreach(header IN LISTS headers)
      file(CONFIGURE OUTPUT ${root}/${header} CONTENT "#include \"${parent}/${header}\"\n")
      set_property(GLOBAL APPEND PROPERTY COFFER_HEADERS_OFFERED ${root}/${header})
    endforeach()
  endforeach()
  target_include_directories(${target} PUBLIC ${root})
endfunction()

# At the end, since a target may offer its headers in several calls. One that was removed and made
# again would have all its users compiled again.
function(coffer_remove_stale_headers)
  get_property(stale GLOBAL PROPERTY COFFER_HEADERS_FOUND)
  get_property(offered GLOBAL PROPERTY COFFER_HEADERS_OFFERED)
  list(REMOVE_ITEM stale ${offered})
  if(stale)
    file(REMOVE ${stale})
  endif()
endfunction()
cmake_language(DEFER CALL coffer_remove_stale_headers)

# A layer is the C files of some folders. It sees the headers of those folders and of the layers
# that it uses, and no others, so an include against the grain fails to compile. What differs
# between systems is in a folder's posix/ and windows/.
function(coffer_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;SOURCES;USES")
  foreach(folder IN LISTS layer_FOLDERS)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/${COFFER_PLATFORM}/*.c)
    list(APPEND layer_SOURCES ${sources})
  endforeach()
  add_library(${name} STATIC ${layer_SOURCES})
  coffer_offer_headers(${name} ${layer_FOLDERS})
  target_link_libraries(${name} PUBLIC ${layer_USES})
endfunction()

add_subdirectory(shared)
add_subdirectory(proto)
add_subdirectory(client)
if(COFFER_HAS_ENGINE)
  add_subdirectory(server)
endif()
if(COFFER_EMBEDDED)
  add_subdirectory(client/godot/extension)
endif()
if(COFFER_PROGRAMS)
  add_subdirectory(server/packaging)
endif()
if(COFFER_TESTS)
  enable_testing()
  if(WIN32)
    add_subdirectory(tests/windows)
  else()
    add_subdirectory(tests)
  endif()
endif()
