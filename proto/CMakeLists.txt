add_compile_options(${COFFER_LTO})
coffer_find(zlib)
coffer_layer(coffer_proto FOLDERS . USES coffer_base PkgConfig::coffer_zlib)

# What it writes is committed, so that a build, and a cross build too, never has to run it.
if(COFFER_PROGRAMS)
  file(GLOB generator CONFIGURE_DEPENDS generator/*.c)
  add_executable(coffer-generate ${generator})
  coffer_offer_headers(coffer-generate generator)
  target_link_libraries(coffer-generate PRIVATE coffer_proto coffer_os)
endif()
