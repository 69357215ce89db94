include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/metabenefit)
install(TARGETS metabenefit_core EXPORT metabenefit-targets)
install(DIRECTORY include/metabenefit TYPE INCLUDE)
install(EXPORT metabenefit-targets NAMESPACE metabenefit:: DESTINATION ${package_folder})
configure_file(packaging/metabenefit-config.cmake.in metabenefit-config.cmake @ONLY)
write_basic_package_version_file(metabenefit-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/metabenefit-config.cmake
  ${PROJECT_BINARY_DIR}/metabenefit-config-version.cmake DESTINATION ${package_folder})
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(METABENEFIT_CLI)
  install(TARGETS metabenefit)
  # The page is made from the program's own help, so the two cannot differ.
  add_custom_command(OUTPUT metabenefit.1 DEPENDS metabenefit packaging/manual.cmake
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:metabenefit> -DVERSION=${PROJECT_VERSION}
            -P ${PROJECT_SOURCE_DIR}/packaging/manual.cmake)
  add_custom_target(metabenefit_manual ALL DEPENDS metabenefit.1)
  install(FILES ${PROJECT_BINARY_DIR}/metabenefit.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The metabenefit authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Net-benefit and tailored meta-analysis of diagnostic tests")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "librsvg2-2, fonts-liberation")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhwy-dev, fonts-noto-cjk")
include(CPack)
