coffer_unpack(e/enet/enet_1.3.18+ds.orig.tar.xz
              f1ba5f8aaf253cb19b9545031450bf74122f151435998259ca978808e9e4fec3)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  coffer_pinned_library(libenet SOURCES callbacks.c host.c list.c packet.c peer.c protocol.c unix.c
                        HEADERS include LICENCE LICENSE
                        DEFINES _DEFAULT_SOURCE HAS_FCNTL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_NTOP
                                HAS_INET_PTON HAS_MSGHDR_FLAGS HAS_POLL HAS_SOCKLEN_T)
  return()
elseif(NOT WIN32)
  message(FATAL_ERROR "ENet is built from its pinned source only for Windows and Linux.")
endif()
# How often the system's timer ticks is for the game to choose.
coffer_leave_out(win32.c "timeBeginPeriod (1)" "timeEndPeriod (1)")
coffer_pinned_library(libenet SOURCES callbacks.c host.c list.c packet.c peer.c protocol.c win32.c
                      HEADERS include LICENCE LICENSE USES ws2_32 winmm)
