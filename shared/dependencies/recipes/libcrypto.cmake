# OpenSSL takes minutes to build, and needs its fixes, so this links the system's static archive.
set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL 3.0.3 REQUIRED COMPONENTS Crypto)
add_library(PkgConfig::coffer_libcrypto INTERFACE IMPORTED GLOBAL)
target_include_directories(PkgConfig::coffer_libcrypto INTERFACE ${OPENSSL_INCLUDE_DIR})
target_link_libraries(PkgConfig::coffer_libcrypto INTERFACE ${OPENSSL_CRYPTO_LIBRARIES})
target_link_options(PkgConfig::coffer_libcrypto INTERFACE LINKER:--exclude-libs,libcrypto.a)

set(COFFER_OPENSSL_LICENCE /usr/share/common-licenses/Apache-2.0 CACHE FILEPATH
    "The text of OpenSSL's licence, for a package to ship")
configure_file(${COFFER_OPENSSL_LICENCE} ${CMAKE_BINARY_DIR}/licences/libcrypto.txt COPYONLY)
set_property(GLOBAL APPEND PROPERTY COFFER_LICENCES ${CMAKE_BINARY_DIR}/licences/libcrypto.txt)
