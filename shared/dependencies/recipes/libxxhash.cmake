coffer_unpack(x/xxhash/xxhash_0.8.3.orig.tar.gz
              aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
              */xxhash.[ch] */LICENSE)
coffer_pinned_library(libxxhash SOURCES xxhash.c HEADERS . LICENCE LICENSE)
