# Writes STEM.c: the file ORIGINAL, with the text of STEM.find replaced by that of STEM.put.
file(READ ${ORIGINAL} source)
file(READ ${STEM}.find find)
file(READ ${STEM}.put put)

string(FIND "${source}" "${find}" first)
string(FIND "${source}" "${find}" last REVERSE)
if(first EQUAL -1 OR NOT first EQUAL last)
  message(FATAL_ERROR "${ORIGINAL} must hold `${find}` exactly once. "
                      "Update the planted bug that names it.")
endif()

string(REPLACE "${find}" "${put}" source "${source}")
file(WRITE ${STEM}.c "${source}")
