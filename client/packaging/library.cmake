# Makes the libraries that games link, from layers.
include(${CMAKE_CURRENT_LIST_DIR}/dll.cmake)

# Adds to the lists `layers`, `modules` and `system_libraries` all that the target stands on.
function(coffer_gather target)
  get_target_property(uses ${target} LINK_LIBRARIES)
  list(APPEND layers ${target})
  foreach(used IN LISTS uses)
    if(used MATCHES "^PkgConfig::coffer_(.+)")
      list(APPEND modules ${CMAKE_MATCH_1})
    elseif(used MATCHES "^coffer_" AND NOT used IN_LIST layers)
      coffer_gather(${used})
    elseif(used AND NOT used MATCHES "^(coffer_|::@)")
      list(APPEND system_libraries ${used})
    endif()
  endforeach()
  foreach(list layers modules system_libraries)
    list(REMOVE_DUPLICATES ${list})
    set(${list} ${${list}} PARENT_SCOPE)
  endforeach()
endfunction()

# Installs it with the files by which pkg-config and find_package find it, wherever it is moved.
function(coffer_install_library name description link_flags)
  target_link_libraries(${name}_static INTERFACE "$<INSTALL_INTERFACE:${link_flags}>")
  install(TARGETS ${name}_shared ${name}_static EXPORT Coffer)
  install(FILES include/${name}.h TYPE INCLUDE)

  list(JOIN link_flags " " link_flags)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
             OUTPUT_VARIABLE include_from_lib)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/library.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# Gives the target its file's name, its headers and its dependencies. Users know it as Coffer::ALIAS.
function(coffer_offer_library target name alias libraries)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias} LINKER_LANGUAGE C)
  target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${libraries}>")
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_library(Coffer::${alias} ALIAS ${target})
endfunction()

# Makes NAME_shared and NAME_static of one LAYER and all below it, with only the symbols of
# include/NAME.h visible. Users know them as Coffer::SHARED and Coffer::STATIC.
function(coffer_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "LAYER;SHARED;STATIC;DESCRIPTION" "")
  set(layers "")
  set(modules "")
  set(system_libraries "")
  coffer_gather(${library_LAYER})
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  list(TRANSFORM modules PREPEND PkgConfig::coffer_ OUTPUT_VARIABLE libraries)
  list(APPEND libraries ${system_libraries})

  add_library(${name}_shared SHARED ${objects})
  set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  coffer_offer_library(${name}_shared ${name} ${library_SHARED} "${libraries}")
  if(WIN32)
    coffer_finish_dll(${name})
    return()
  endif()

  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # An archive has no hidden symbols, so its objects are joined into one, and theirs made local.
    # What GCC keeps for optimizing cofferd goes, since it would bring them back.
    add_custom_command(OUTPUT ${name}.o
      COMMAND ${CMAKE_LINKER} -r -o ${name}.o ${objects}
      COMMAND ${CMAKE_OBJCOPY} --localize-hidden -R .gnu.lto_* -R .gnu.debuglto_* ${name}.o
      DEPENDS ${layers} ${objects} COMMAND_EXPAND_LISTS VERBATIM)
    set(objects ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
  endif()
  add_library(${name}_static STATIC ${objects})
  coffer_offer_library(${name}_static ${name} ${library_STATIC} "${libraries}")

  if(PROJECT_IS_TOP_LEVEL)
    set(link_flags "")
    foreach(module IN LISTS modules)
      list(APPEND link_flags ${coffer_${module}_LDFLAGS})
    endforeach()
    string(REPLACE "-L${CMAKE_SYSROOT}/" "-L/" link_flags "${link_flags}") # as the target sees them
    coffer_install_library(${name} "${library_DESCRIPTION}" "${link_flags};${system_libraries}")
  endif()
endfunction()
