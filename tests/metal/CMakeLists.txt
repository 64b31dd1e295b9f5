if(TARGET metal)
  add_executable(metal-snippets snippets.c)
  target_link_libraries(metal-snippets PRIVATE metal spvlift_objects)
endif()
spvlift_add_test(NAME metal-snippets NEEDS metal LABELS slow
                 COMMAND metal-snippets ${CMAKE_CURRENT_SOURCE_DIR}/snippets.txt)

if(TARGET metal AND TARGET cmocka)
  add_executable(metal-kernels kernels.c)
  target_link_libraries(metal-kernels PRIVATE metal spvlift_objects cmocka)
endif()
spvlift_add_test(NAME metal-kernels NEEDS metal cmocka LABELS slow COMMAND metal-kernels)
