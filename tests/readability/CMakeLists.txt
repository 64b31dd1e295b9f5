if(TARGET cmocka)
  add_executable(test_measure test_measure.c)
  target_link_libraries(test_measure PRIVATE readability_measure cmocka)
endif()
spvlift_add_test(NAME readability-measure COMMAND test_measure NEEDS test_measure)

spvlift_add_test(NAME readability-figures
  COMMAND spvlift-readability ${SPVLIFT_SHARED_DIR}
  NEEDS spvlift-readability SPVLIFT_SHARED_DIR
  LABELS slow)
