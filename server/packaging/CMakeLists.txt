# Installs the programs with their manual and samples, and describes the .deb.
set(root ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR}/coffer)
set(doc ${CMAKE_INSTALL_DATADIR}/doc/coffer)

install(TARGETS cofferd coffer)
install(DIRECTORY ${root}/docs/man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(DIRECTORY ${root}/server/sample/ DESTINATION ${data})
install(DIRECTORY ${root}/client/love/coffer DESTINATION ${data}/love)
install(DIRECTORY ${root}/tests/scenarios DESTINATION ${data} PATTERN CMakeLists.txt EXCLUDE
        REGEX "catalogs/layouts.json$" EXCLUDE)
# Among the scenarios that one is a link, which would lead nowhere.
install(FILES ${root}/server/sample/layouts.json DESTINATION ${data}/scenarios/catalogs)
install(DIRECTORY ${root}/docs ${root}/client/examples DESTINATION ${doc} PATTERN man EXCLUDE)
install(FILES ${root}/proto/README.md ${root}/proto/vectors.txt ${root}/proto/section_vectors.txt
        DESTINATION ${doc}/proto)
install(FILES ${root}/README.md DESTINATION ${doc})
install(FILES ${root}/LICENSE DESTINATION ${doc} RENAME copyright)
install(FILES cofferd.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME coffer)
set(CPACK_PACKAGE_CONTACT "The Coffer project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The server, the headless client, and the client library.")
set(CPACK_DEBIAN_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA deb/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
