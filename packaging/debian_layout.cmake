# CPack runs this on the staged files, before it packs them.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
  # Debian's zsh looks for site-functions only under /usr/local.
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/ferretsim COPYONLY
                 NO_SOURCE_PERMISSIONS)
endif()
