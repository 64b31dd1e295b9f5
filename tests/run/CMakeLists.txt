# Tests that run a module and its translation with spvlift-compare, which passes only on `same`.
#
# spvlift_add_run_test(name argument... [NEEDS variable-or-target...])
function(spvlift_add_run_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" NEEDS)
  spvlift_add_test(NAME ${name} COMMAND spvlift-compare ${test_UNPARSED_ARGUMENTS}
                   NEEDS spvlift-compare SPVLIFT_LAVAPIPE ${test_NEEDS}
                   ENVIRONMENT ${SPVLIFT_COMPARE_ENVIRONMENT} LABELS slow)
endfunction()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
spvlift_add_run_test(run-cases-glsl --strict --runs 1
                     --list ${here}/flow/cases.txt --list ${here}/glsl/cases.txt)

spvlift_add_subfolders()
