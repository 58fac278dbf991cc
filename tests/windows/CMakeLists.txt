# The tests of a build for Windows, which tests/kits/windows.sh runs under Wine.
if(NOT WIN32)
  return()
endif()
