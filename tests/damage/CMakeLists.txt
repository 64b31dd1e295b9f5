# The seeded damage and the threads start from the modules that tests/fuzz/seed.sh gathers.
set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
set(tools SPVLIFT_SPIRV_AS SPVLIFT_SPIRV_OPT SPVLIFT_SPIRV_VAL)
spvlift_add_test(NAME damage-seeds NEEDS ${tools}
  COMMAND ${PROJECT_SOURCE_DIR}/tests/fuzz/seed.sh ${PROJECT_BINARY_DIR} ${seeds} ${SPVLIFT_SPIRV_AS})
spvlift_add_test(NAME damage-seeded NEEDS ${tools}
  COMMAND spvlift-damage --count 20000 --out ${CMAKE_CURRENT_BINARY_DIR}/findings ${seeds})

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

# `cmake --build BUILD --target threads-sanitized` builds the library again for ThreadSanitizer, in
# the way that compiles fastest, and runs the threads on it. BUILD must have no other sanitizer.
get_target_property(library_sources spvlift_compiled SOURCES)
list(FILTER library_sources INCLUDE REGEX "\\.c$")
add_executable(test-threads-sanitized EXCLUDE_FROM_ALL test_threads.c ${library_sources})
add_dependencies(test-threads-sanitized spvlift_compiled) # for the grammar's tables
set_target_properties(test-threads-sanitized PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(test-threads-sanitized PRIVATE
  $<TARGET_PROPERTY:spvlift_compiled,INCLUDE_DIRECTORIES>)
target_compile_definitions(test-threads-sanitized PRIVATE SPVLIFT_VERSION="${PROJECT_VERSION}")
target_compile_options(test-threads-sanitized PRIVATE -fsanitize=thread -O0 -g0 -w)
target_link_options(test-threads-sanitized PRIVATE -fsanitize=thread)
target_link_libraries(test-threads-sanitized PRIVATE support Threads::Threads m)
# Older runtimes cannot cope with as much address randomisation as newer kernels have.
add_custom_target(threads-sanitized
  COMMAND ${CMAKE_CTEST_COMMAND} --quiet --tests-regex ^damage-seeds$
  COMMAND setarch --addr-no-randomize $<TARGET_FILE:test-threads-sanitized> ${seeds}
  DEPENDS spvlift-generate test-threads-sanitized VERBATIM)
