# The client's core as WebAssembly, and the npm package around it, in the folder `package`.
#   cmake -S client/web/wasm -B build/web && cmake --build build/web
cmake_minimum_required(VERSION 3.22)
get_filename_component(root ${CMAKE_CURRENT_SOURCE_DIR}/../../.. ABSOLUTE)
get_filename_component(web ${CMAKE_CURRENT_SOURCE_DIR}/.. ABSOLUTE)
file(READ ${web}/package.json manifest)
string(JSON version GET ${manifest} version)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS ${web}/package.json)
set(CMAKE_TOOLCHAIN_FILE ${web}/wasm/toolchain.cmake CACHE FILEPATH "")
project(CofferWeb VERSION ${version} LANGUAGES C)

option(COFFER_WERROR "Treat warnings as errors" OFF)
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# A broken invariant names its file, but not the folder that it was built in.
string(APPEND CMAKE_C_FLAGS " -Oz -flto -ffile-prefix-map=${root}/=")

include(${root}/shared/dependencies/dependencies.cmake)
set(dependencies libcjson libutf8proc libxxhash uthash zlib mbedcrypto)
coffer_find(${dependencies})
target_compile_definitions(coffer_zlib PRIVATE DYNAMIC_CRC_TABLE) # its tables do not compress
list(TRANSFORM dependencies PREPEND PkgConfig::coffer_)

set(sources client/core client/web/wasm proto shared/base shared/catalog shared/formats shared/rules shared/slots)
list(TRANSFORM sources REPLACE ".+" "${root}/\\0/*.c")
file(GLOB sources CONFIGURE_DEPENDS ${sources})
add_executable(coffer ${sources} ${root}/client/net/driver.c ${root}/shared/crypto/wasm.c)
set_target_properties(coffer PROPERTIES SUFFIX .wasm)
target_include_directories(coffer PRIVATE ${root} ${root}/shared ${root}/client ${root}/client/include)
target_compile_definitions(coffer PRIVATE COFFER_VERSION="${PROJECT_VERSION}")
target_compile_options(coffer PRIVATE -Wall -Wextra -Wconversion -Wno-missing-field-initializers
                       $<$<BOOL:${COFFER_WERROR}>:-Werror>)
target_link_libraries(coffer PRIVATE ${dependencies})
# With the stack first, an overflow traps. The exports are coffer.h's functions, and host.c's.
target_link_options(coffer PRIVATE -mexec-model=reactor
                    LINKER:--stack-first,-z,stack-size=1048576,--strip-all,--compress-relocations
                    LINKER:--export-dynamic,--export=calloc,--export=free)

set(COFFER_WASI_LICENCE /usr/share/doc/wasi-libc/copyright CACHE FILEPATH "wasi-libc's licence, for the package")
configure_file(${COFFER_WASI_LICENCE} licences/wasi-libc.txt COPYONLY)
set_property(GLOBAL APPEND PROPERTY COFFER_LICENCES ${CMAKE_BINARY_DIR}/licences/wasi-libc.txt)
get_property(licences GLOBAL PROPERTY COFFER_LICENCES)
add_custom_target(package_folder ALL
                  COMMAND ${web}/assemble $<TARGET_FILE:coffer> ${CMAKE_BINARY_DIR}/package ${licences})
