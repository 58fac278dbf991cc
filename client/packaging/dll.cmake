# A library for Windows is one DLL, with its dependencies inside. There is no static one, since an
# archive there cannot hide Coffer's inner names from the game's.

# Lists the header's functions in a module-definition file. The same objects go into both DLLs, so
# they cannot say themselves what is exported.
function(coffer_write_exports name header output)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nCOFFER_API [^;(]+\\(" declarations "${text}")
  list(TRANSFORM declarations REPLACE "^.*[ *\n](coffer_[a-z0-9_]+)\\($" "    \\1\n")
  list(JOIN declarations "" lines)
  file(CONFIGURE OUTPUT ${output} CONTENT "LIBRARY ${name}.dll\nEXPORTS\n@lines@")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
endfunction()

# Finishes the target NAME_shared.
function(coffer_finish_dll name)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.def)
  coffer_write_exports(${name} ${CMAKE_CURRENT_SOURCE_DIR}/include/${name}.h ${exports})
  target_sources(${name}_shared PRIVATE ${exports})
  set_target_properties(${name}_shared PROPERTIES PREFIX "")
  if(MINGW)
    target_link_options(${name}_shared PRIVATE -static) # libgcc and libwinpthread, if it needs them
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS ${name}_shared EXPORT Coffer)
    install(FILES include/${name}.h TYPE INCLUDE)
    install(FILES ${exports} TYPE LIB)
    get_property(licences GLOBAL PROPERTY COFFER_LICENCES)
    install(FILES ${licences} DESTINATION licences)
    install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME coffer.txt)
  endif()
endfunction()
