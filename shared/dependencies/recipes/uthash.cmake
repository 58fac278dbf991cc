coffer_unpack(u/uthash/uthash_2.3.0.orig.tar.gz
              e10382ab75518bad8319eb922ad04f907cb20cccb451a3aa980c9d005e661acc
              */src */LICENSE)
coffer_pinned_library(uthash HEADERS src LICENCE LICENSE)
