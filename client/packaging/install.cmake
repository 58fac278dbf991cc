# Installs the files by which find_package finds the libraries.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Coffer)

install(EXPORT Coffer NAMESPACE Coffer:: FILE CofferConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(CofferConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CofferConfigVersion.cmake DESTINATION ${package_folder})
