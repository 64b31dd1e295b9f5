# What a version of OpenGL lacks, and spvlift writes out or steps around.
function(spvlift_add_opengl_test target runs)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  spvlift_add_run_test(run-${target}-written-out --to ${target} --runs ${runs} ${ARGN}
                       NEEDS SPVLIFT_OPENGL_LEG)
endfunction()

set(pictures bit-functions.frag cbuffer.frag chosen-resources.frag demotion.frag
             flattened-block.frag float-functions.frag negative-modulo.frag nested-arrays.frag
             nested-switches.frag)
spvlift_add_opengl_test(glsl330 2 ${pictures} stored-image.frag)
spvlift_add_opengl_test(essl300 2 ${pictures})
spvlift_add_opengl_test(essl310 2 bit-functions.frag literal-bits.comp padding.comp particles.comp)
# The third seed is the one that overrides specialization constants.
spvlift_add_opengl_test(essl100 3 flattened-block.frag macros.frag medium-built-ins.frag
                        negative-modulo.frag nested-arrays.frag webgl1-functions.frag)
