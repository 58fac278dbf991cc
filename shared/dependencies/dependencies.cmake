# coffer_find(NAME[>=VERSION]...) offers each library as the target PkgConfig::coffer_NAME.
#
# Where the system has packages, pkg-config finds them. Elsewhere each library that is asked for is
# built from a pinned source archive, by the file recipes/NAME.cmake, and linked statically.
include_guard(GLOBAL)

set(lacks_packages OFF)
if(CMAKE_SYSTEM_NAME MATCHES "^(Windows|WASI|Generic)$")
  set(lacks_packages ON)
endif()
option(COFFER_PINNED_SOURCES "Build the dependencies from pinned sources, without pkg-config"
       ${lacks_packages})

if(COFFER_PINNED_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/pinned.cmake)
else()
  find_package(PkgConfig REQUIRED)
endif()

function(coffer_find)
  foreach(wanted IN LISTS ARGN)
    string(REGEX REPLACE ">=.*" "" name ${wanted})
    set(recipe ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/recipes/${name}.cmake)
    if(TARGET PkgConfig::coffer_${name})
      continue()
    elseif(COFFER_PINNED_SOURCES AND EXISTS ${recipe})
      include(${recipe})
    elseif(COFFER_PINNED_SOURCES)
      message(FATAL_ERROR "${name} has no pinned source. Only the libraries can be built with "
                          "COFFER_PINNED_SOURCES: turn COFFER_PROGRAMS and COFFER_TESTS off.")
    elseif(name STREQUAL "uthash") # one header, with no file for pkg-config
      add_library(PkgConfig::coffer_uthash INTERFACE IMPORTED GLOBAL)
    else()
      pkg_check_modules(coffer_${name} REQUIRED IMPORTED_TARGET GLOBAL ${wanted})
    endif()
  endforeach()
endfunction()
