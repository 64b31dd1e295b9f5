# `judge` asks a real compiler about translated source. spvlift-glsl-check is its GLSL compiler.
add_library(judge STATIC judge.c)
target_link_libraries(judge PUBLIC support)
target_compile_definitions(judge PRIVATE
  BUILD_DIR="${PROJECT_BINARY_DIR}"
  TOOLS_DIR="${PROJECT_SOURCE_DIR}/tools"
  GLSLANG_LIBRARY="${GLSLANG_LIBRARY}"
  NODE="${SPVLIFT_NODE}")

if(TARGET glslang)
  add_executable(spvlift-glsl-check glsl_check.c)
  target_link_libraries(spvlift-glsl-check PRIVATE glslang support)
  add_dependencies(judge spvlift-glsl-check)
endif()
if(SPVLIFT_CLANG)
  add_dependencies(judge spvlift-metal-check)
endif()
