# Debian has SQLite's own tree, from which tclsh, make and this machine's compiler make the one file.
set(COFFER_SQLITE_AMALGAMATION "" CACHE PATH "A folder with sqlite3.c and sqlite3.h, if you have one")
set(source ${COFFER_SQLITE_AMALGAMATION})
if(NOT source)
  coffer_unpack(s/sqlite3/sqlite3_3.46.1.orig.tar.xz
                d0cdd2ece271b29e7ce18095745d892517ee26d0f270065b3a25c2e9eb11639c
                */src */ext */tool */main.mk */manifest* */VERSION)
  string(APPEND source /amalgamation)
  if(NOT EXISTS ${source}/finished)
    file(MAKE_DIRECTORY ${source})
    execute_process(COMMAND make -f ../main.mk TOP=.. BCC=cc sqlite3.c WORKING_DIRECTORY ${source}
                    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE failure)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR "Making sqlite3.c needs make, cc and tclsh. Without them, set "
                          "COFFER_SQLITE_AMALGAMATION.\n${failure}")
    endif()
    file(TOUCH ${source}/finished)
  endif()
endif()
# SQLite is in the public domain, so there is no licence to ship.
coffer_pinned_library(sqlite3 SOURCES sqlite3.c HEADERS . DEFINES SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_JSON)
