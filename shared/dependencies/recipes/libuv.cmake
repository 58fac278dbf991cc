coffer_unpack(libu/libuv1/libuv1_1.50.0.orig.tar.gz
              ec9de6ecf2a780fd2afb3b007947d2cd57c3bb17f3b9e721a66774980d35cd4d
              */src */include */LICENSE*)
if(NOT WIN32)
  message(FATAL_ERROR "libuv is built from its pinned source only for Windows.")
endif()
coffer_pinned_library(libuv SOURCES src/*.c src/win/*.c HEADERS include LICENCE LICENSE
                      DEFINES WIN32_LEAN_AND_MEAN _CRT_DECLARE_NONSTDC_NAMES=0
                      USES advapi32 dbghelp iphlpapi ole32 psapi shell32 user32 userenv ws2_32)
target_include_directories(coffer_libuv PRIVATE ${source}/src)
