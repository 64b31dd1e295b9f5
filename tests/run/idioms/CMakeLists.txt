# The golden inputs that show a rewrite for the reader compute the same after it.
set(golden ${PROJECT_SOURCE_DIR}/tests/golden)
file(GLOB inputs CONFIGURE_DEPENDS ${golden}/idioms/*.spvasm ${golden}/producers/*.spvasm)
spvlift_add_run_test(run-idioms ${inputs})

spvlift_add_run_test(run-increments --runs 1 --expect out0=3630,3630,2420,3630
                     ${SPVLIFT_SHARED_DIR}/samples/glslang-prepost-listing.txt
                     NEEDS SPVLIFT_SHARED_DIR)
