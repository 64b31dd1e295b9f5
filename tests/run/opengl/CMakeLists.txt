# What a version of OpenGL lacks, and spvlift writes out.
set(opengl NEEDS SPVLIFT_OPENGL_LEG)
file(GLOB pictures CONFIGURE_DEPENDS *.frag)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
foreach(target glsl330 essl300)
  spvlift_add_run_test(run-${target}-written-out --to ${target} --runs 2 ${pictures} ${opengl})
endforeach()
spvlift_add_run_test(run-essl310-written-out --to essl310 --runs 2 ${here}/padding.comp
                     ${here}/bit-functions.frag ${opengl})
spvlift_add_run_test(run-essl100-written-out --to essl100 --runs 2 ${here}/webgl1-functions.frag
                     ${here}/nested-arrays.frag ${here}/negative-modulo.frag ${opengl})
