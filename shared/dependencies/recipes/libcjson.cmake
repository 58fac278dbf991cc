coffer_unpack(c/cjson/cjson_1.7.18.orig.tar.gz
              3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5
              */cJSON.[ch] */LICENSE)
# Debian builds it with ENABLE_LOCALES too, so that a game's decimal comma does no harm.
coffer_pinned_library(libcjson SOURCES cJSON.c HEADERS . LICENCE LICENSE
                      DEFINES ENABLE_LOCALES PUBLIC_DEFINES CJSON_HIDE_SYMBOLS)
