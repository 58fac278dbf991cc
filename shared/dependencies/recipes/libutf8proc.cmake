coffer_unpack(u/utf8proc/utf8proc_2.9.0.orig.tar.gz
              18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)
coffer_pinned_library(libutf8proc SOURCES utf8proc.c HEADERS . LICENCE LICENSE.md
                      PUBLIC_DEFINES UTF8PROC_STATIC)
