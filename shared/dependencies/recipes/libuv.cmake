coffer_unpack(libu/libuv1/libuv1_1.50.0.orig.tar.gz
              ec9de6ecf2a780fd2afb3b007947d2cd57c3bb17f3b9e721a66774980d35cd4d
              */src */include */LICENSE*)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(parts async core dl fs getaddrinfo getnameinfo linux loop loop-watcher pipe poll process
            procfs-exepath proctitle random-devurandom random-getrandom random-sysctl-linux signal
            stream tcp thread tty udp)
  list(TRANSFORM parts REPLACE ".+" "src/unix/\\0.c")
  coffer_pinned_library(libuv SOURCES src/*.c ${parts} HEADERS include LICENCE LICENSE LICENSE-extra
                        DEFINES _GNU_SOURCE _FILE_OFFSET_BITS=64 USES pthread dl)
  target_include_directories(coffer_libuv PRIVATE ${source}/src)
  target_link_options(coffer_libuv INTERFACE LINKER:--exclude-libs,libcoffer_libuv.a)
  return()
elseif(NOT WIN32)
  message(FATAL_ERROR "libuv is built from its pinned source only for Windows and Linux.")
endif()
# libuv starts as if the process were its own. It would hide the game's crashes from Windows, silence
# the C runtime's checks, and leave a handler of Ctrl-C, a thread and a callback that outlive the DLL.
# So this copy has no uv_signal or uv_tty, and after the machine's sleep a timer runs its full time.
coffer_leave_out(src/win/core.c
  "SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX |\n               SEM_NOOPENFILEERRORBOX)"
  "_set_invalid_parameter_handler(uv__crt_invalid_parameter_handler)"
  "_CrtSetReportHook(uv__crt_dbg_report_handler)"
  "uv__signals_init()" "uv__console_init()" "uv__init_detect_system_wakeup()")
coffer_pinned_library(libuv SOURCES src/*.c src/win/*.c HEADERS include LICENCE LICENSE LICENSE-extra
                      DEFINES WIN32_LEAN_AND_MEAN _CRT_DECLARE_NONSTDC_NAMES=0
                      USES advapi32 dbghelp iphlpapi ole32 psapi shell32 user32 userenv ws2_32)
target_include_directories(coffer_libuv PRIVATE ${source}/src)
