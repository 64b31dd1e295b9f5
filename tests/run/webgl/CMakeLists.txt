find_program(SPVLIFT_CHROMIUM chromium)
spvlift_add_test(NAME webgl-pairs
                 COMMAND ${SPVLIFT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/draw.js $<TARGET_FILE:spvlift>
                         ${SPVLIFT_GLSLANG} essl100 essl300
                 NEEDS SPVLIFT_NODE SPVLIFT_GLSLANG SPVLIFT_CHROMIUM LABELS slow)
