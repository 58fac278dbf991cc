# Installs libcoffer, and the files by which pkg-config and find_package find it wherever it is moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Coffer)

set(link_flags "")
foreach(dependency IN LISTS dependencies)
  list(APPEND link_flags ${coffer_${dependency}_LDFLAGS})
endforeach()
list(APPEND link_flags ${system_libraries})
target_link_libraries(coffer_static INTERFACE "$<INSTALL_INTERFACE:${link_flags}>")

install(TARGETS coffer_shared coffer_static EXPORT Coffer)
install(FILES include/coffer.h TYPE INCLUDE)
install(EXPORT Coffer NAMESPACE Coffer:: FILE CofferConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(CofferConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CofferConfigVersion.cmake DESTINATION ${package_folder})

list(JOIN link_flags " " link_flags)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE include_from_lib)
configure_file(packaging/coffer.pc.in coffer.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/coffer.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
