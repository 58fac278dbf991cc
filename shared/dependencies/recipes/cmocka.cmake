# For the tests alone, so no package has it.
coffer_unpack(c/cmocka/cmocka_1.1.7.orig.tar.xz
              810570eb0b8d64804331f82b29ff47c790ce9cd6b163e98d47a4807047ecad82)
coffer_pinned_library(cmocka SOURCES src/cmocka.c HEADERS include
                      DEFINES HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_SNPRINTF HAVE_VSNPRINTF
                      PUBLIC_DEFINES CMOCKA_STATIC)
