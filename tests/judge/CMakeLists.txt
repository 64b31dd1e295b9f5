add_executable(test-judge test_judge.c)
target_link_libraries(test-judge PRIVATE judge)
spvlift_add_test(NAME judge-glsl COMMAND test-judge glsl glsl330 essl100 NEEDS glslang)
spvlift_add_test(NAME judge-sksl COMMAND test-judge sksl sksl300
                 NEEDS SPVLIFT_NODE SPVLIFT_CANVASKIT_DIR LABELS slow)
spvlift_add_test(NAME judge-msl COMMAND test-judge msl NEEDS SPVLIFT_CLANG)
