spvlift_add_test(NAME link-pipeline
                 COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/link.sh $<TARGET_FILE:spvlift> ${SPVLIFT_GLSLANG}
                         glsl400 essl320
                 NEEDS SPVLIFT_GLSLANG LABELS slow)
