# spvlift/ is the command. The other folders serve the tests, and link `support`.
if(SPVLIFT_BUILD_TESTS)
  spvlift_add_subfolders()
else()
  add_subdirectory(spvlift)
endif()
