# Neither library may show a program any name but the public ones.
if(TARGET spvlift_merged)
  set(check sh ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh ${CMAKE_NM})
  spvlift_add_test(NAME exports-static COMMAND ${check} $<TARGET_FILE:spvlift_static>)
  spvlift_add_test(NAME exports-shared COMMAND ${check} --dynamic $<TARGET_FILE:spvlift_shared>)
endif()
