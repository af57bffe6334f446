# `cmake --install` and the .deb. The program looks for its assets in ../share/parisians from where it is, so the
# folders are fixed and the tree can be moved.

set(here ${CMAKE_CURRENT_LIST_DIR})
# Whatever the umask of the checkout or of the one who installs, the kiosk's user must be able to read it all.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                                                WORLD_READ WORLD_EXECUTE)

install(TARGETS parisians DESTINATION bin)
install(PROGRAMS scripts/install-kiosk DESTINATION bin RENAME parisians-install-kiosk)
install(DIRECTORY assets/ DESTINATION share/parisians)
install(PROGRAMS tools/ros-bridge tools/send-puppet DESTINATION share/parisians/tools)
install(FILES ${here}/parisians.service.in DESTINATION share/parisians)
install(FILES ${here}/parisians.desktop DESTINATION share/applications)
install(FILES ${here}/parisians.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${here}/completion.bash DESTINATION share/bash-completion/completions RENAME parisians)
install(FILES ${here}/completion.bash DESTINATION share/bash-completion/completions RENAME parisians-install-kiosk)
install(DIRECTORY docs/ DESTINATION share/doc/parisians FILES_MATCHING PATTERN *.md)
install(FILES LICENSE DESTINATION share/doc/parisians RENAME copyright)

# The manual is written from --help, so it cannot fall behind. A cross-compiled program needs an emulator for that.
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  install(CODE "set(write_manual [[${PROJECT_SOURCE_DIR}/scripts/write-manual]] ${CMAKE_CROSSCOMPILING_EMULATOR}
                                 [[$<TARGET_FILE:parisians>]])")
  install(CODE [[
    set(page "${CMAKE_INSTALL_PREFIX}/share/man/man1/parisians.1.gz")
    message(STATUS "Installing: $ENV{DESTDIR}${page}")
    execute_process(COMMAND ${write_manual} "$ENV{DESTDIR}${page}" COMMAND_ERROR_IS_FATAL ANY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${page}")
  ]])
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Parisians <parisians@parisians.invalid>")
set(CPACK_PACKAGE_DESCRIPTION "A map inked on old paper, on which people walk, leaving footprints.
It runs in a window, or for months on end as a kiosk on a Raspberry Pi.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: the font, the installer's interpreter, and what SDL loads to draw with no desktop.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, fonts-ebgaramond, tzdata, python3 (>= 3.10), libegl1, libgles2, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, bash-completion")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${here}/debian/postinst ${here}/debian/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
