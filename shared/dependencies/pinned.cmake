# What the recipes use: a checked source archive, and a static library made of it.
set(COFFER_ARCHIVES ${CMAKE_BINARY_DIR}/archives CACHE PATH
    "The folder of the dependencies' source archives. Those that are missing are fetched with apt.")

# Fetches pool/main/`path` from the Debian mirror that apt is set up for.
function(coffer_download path sha256 archive)
  execute_process(COMMAND apt-get indextargets --format "$(REPO_URI)" "Origin: Debian" "Label: Debian"
                  OUTPUT_VARIABLE mirrors ERROR_QUIET)
  string(REGEX MATCH "[^\n]+" mirror "${mirrors}")
  set(failure "apt knows no Debian mirror here; on Debian, run apt-get update.")
  if(mirror)
    file(MAKE_DIRECTORY ${COFFER_ARCHIVES})
    execute_process(COMMAND /usr/lib/apt/apt-helper download-file ${mirror}pool/main/${path}
                            ${archive}.partial SHA256:${sha256}
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE failure)
  endif()
  if(NOT mirror OR NOT status EQUAL 0)
    message(FATAL_ERROR "${archive} is missing. Put pool/main/${path} of any Debian mirror there, "
                        "or name a folder that has it in COFFER_ARCHIVES.\n${failure}")
  endif()
  file(RENAME ${archive}.partial ${archive})
endfunction()

# coffer_unpack(PATH SHA256 [PATTERN]...) sets `source` to the top folder of the unpacked archive.
# PATH is its place under pool/main in Debian. With patterns, only those files are unpacked.
function(coffer_unpack path sha256)
  cmake_path(GET path FILENAME file_name)
  set(archive ${COFFER_ARCHIVES}/${file_name})
  string(REGEX REPLACE "\\.orig.*" "" release ${file_name})
  set(folder ${CMAKE_BINARY_DIR}/dependencies/${release})
  if(NOT EXISTS ${folder})
    if(NOT EXISTS ${archive})
      coffer_download(${path} ${sha256} ${archive})
    endif()
    file(SHA256 ${archive} found)
    if(NOT found STREQUAL sha256)
      message(FATAL_ERROR "${archive} has the SHA-256 ${found}, and should have ${sha256}.")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${folder}.partial PATTERNS ${ARGN})
    file(RENAME ${folder}.partial ${folder})
  endif()
  file(GLOB top ${folder}/*)
  set(source ${top} PARENT_SCOPE)
endfunction()

# coffer_leave_out(FILE TEXT...) takes each text out of a file of `source`.
function(coffer_leave_out file)
  set(path ${source}/${file})
  if(NOT EXISTS ${path}.original)
    file(COPY_FILE ${path} ${path}.original)
  endif()
  file(READ ${path}.original code)
  foreach(text IN LISTS ARGN)
    string(FIND "${code}" "${text}" place)
    if(place EQUAL -1)
      message(FATAL_ERROR "${path} does not have: ${text}")
    endif()
    string(REPLACE "${text}" "" code "${code}")
  endforeach()
  file(WRITE ${path}.edited "${code}")
  file(COPY_FILE ${path}.edited ${path} ONLY_IF_DIFFERENT)
endfunction()

# Makes the target coffer_NAME, alias PkgConfig::coffer_NAME. Paths are relative to `source`, and
# SOURCES may have wildcards; without any, the library is its headers. DEFINES are for the library
# alone, and PUBLIC_DEFINES for its users too. The global property COFFER_LICENCES lists the copies
# of the LICENCE files, for a package to ship.
function(coffer_pinned_library name)
  cmake_parse_arguments(PARSE_ARGV 1 it "" "HEADERS" "SOURCES;LICENCE;DEFINES;PUBLIC_DEFINES;USES")
  set(target coffer_${name})
  if(it_SOURCES)
    list(TRANSFORM it_SOURCES PREPEND ${source}/)
    file(GLOB files ${it_SOURCES})
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${files})
    # Coffer's warnings and its choice of standard are not for others' code.
    set_target_properties(${target} PROPERTIES
      COMPILE_OPTIONS "$<IF:$<BOOL:${MSVC}>,/w;/utf-8,-w;-fno-strict-aliasing>"
      C_EXTENSIONS ON EXPORT_COMPILE_COMMANDS OFF)
    target_compile_definitions(${target} PRIVATE ${it_DEFINES})
    set(scope PUBLIC)
  else()
    add_library(${target} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(${target} SYSTEM ${scope} ${source}/${it_HEADERS})
  target_compile_definitions(${target} ${scope} ${it_PUBLIC_DEFINES})
  target_link_libraries(${target} ${scope} ${it_USES})
  add_library(PkgConfig::${target} ALIAS ${target})
  set(${target}_INCLUDE_DIRS ${source}/${it_HEADERS} CACHE INTERNAL "") # as pkg-config sets it

  if(it_LICENCE)
    set(licence ${CMAKE_BINARY_DIR}/licences/${name}.txt)
    file(WRITE ${licence} "")
    foreach(part IN LISTS it_LICENCE)
      file(READ ${source}/${part} text)
      file(APPEND ${licence} "${text}\n")
    endforeach()
    set_property(GLOBAL APPEND PROPERTY COFFER_LICENCES ${licence})
  endif()
endfunction()
