# The seeded damage and the threads start from the modules that tests/fuzz/seed.sh gathers.
set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
set(tools SPVLIFT_SPIRV_AS SPVLIFT_SPIRV_OPT SPVLIFT_SPIRV_VAL)
spvlift_add_test(NAME damage-seeds NEEDS ${tools}
  COMMAND ${PROJECT_SOURCE_DIR}/tests/fuzz/seed.sh ${PROJECT_BINARY_DIR} ${seeds} ${SPVLIFT_SPIRV_AS})
spvlift_add_test(NAME damage-seeded NEEDS ${tools}
  COMMAND spvlift-damage --count 10000 --out ${CMAKE_CURRENT_BINARY_DIR}/findings ${seeds})

find_package(Threads REQUIRED)
add_executable(test-threads test_threads.c)
target_link_libraries(test-threads PRIVATE spvlift::static support Threads::Threads)
spvlift_add_test(NAME threads COMMAND test-threads ${seeds} NEEDS ${tools})

set_tests_properties(damage-seeds PROPERTIES FIXTURES_SETUP seeds)
set_tests_properties(damage-seeded threads PROPERTIES FIXTURES_REQUIRED seeds)

if(TARGET cmocka AND TARGET spirv_tools)
  foreach(name allocations faults)
    add_executable(test-${name} test_${name}.c)
    target_link_libraries(test-${name} PRIVATE cmocka heap spvlift::static support spirv_tools
                                               spirv_headers)
    target_compile_definitions(test-${name} PRIVATE HERE="${CMAKE_CURRENT_SOURCE_DIR}")
  endforeach()
endif()
spvlift_add_test(NAME damage-allocations COMMAND test-allocations NEEDS test-allocations)
spvlift_add_test(NAME damage-faults COMMAND test-faults NEEDS test-faults)
