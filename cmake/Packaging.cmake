# `cmake --install` and the Debian package. The game tables are compiled into the program.
# cpp/ installs the library.

include(GNUInstallDirs)
# So that it finds libraries that aren't the system's.
set_target_properties(polyrules PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS polyrules)
install(DIRECTORY proto/polyrules TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/polyrules)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# The service belongs outside the prefix, so a plain install leaves it out.
install(FILES packaging/polyrules.service DESTINATION /lib/systemd/system
        COMPONENT service EXCLUDE_FROM_ALL)
install(FILES packaging/polyrules.default DESTINATION /etc/default RENAME polyrules
        COMPONENT service EXCLUDE_FROM_ALL)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};polyrules;ALL;/"
                                 "${PROJECT_BINARY_DIR};polyrules;service;/")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm triggers)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "polyrules")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "init-system-helpers (>= 1.52)")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(POLYRULES_LIBRARY)
  # What it takes to compile a bot. A server does without.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, g++ | c++-compiler, libabsl-dev, libprotobuf-dev")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
endif()
include(CPack)
