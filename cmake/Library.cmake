# libspvlift: every C file under src/, compiled once and packed twice.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(spvlift_objects OBJECT ${sources})
set_target_properties(spvlift_objects PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON)
target_include_directories(spvlift_objects PUBLIC include src)
target_compile_definitions(spvlift_objects PUBLIC
  SPVLIFT_VERSION="${PROJECT_VERSION}"
  $<$<BOOL:${SPVLIFT_VERIFY}>:SPVLIFT_VERIFY>)
set(dependencies $<TARGET_NAME_IF_EXISTS:spirv_tools> m)
target_link_libraries(spvlift_objects PUBLIC spirv_headers ${dependencies})

include(cmake/Grammar.cmake OPTIONAL RESULT_VARIABLE grammar_script)
if(grammar_script)
  spvlift_generate_grammar(spvlift_objects)
endif()

add_library(spvlift_static STATIC $<TARGET_OBJECTS:spvlift_objects>)
add_library(spvlift_shared SHARED $<TARGET_OBJECTS:spvlift_objects>)
set_target_properties(spvlift_shared PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(spvlift_shared PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

foreach(kind static shared)
  add_library(spvlift::${kind} ALIAS spvlift_${kind})
  set_target_properties(spvlift_${kind} PROPERTIES OUTPUT_NAME spvlift)
  target_include_directories(spvlift_${kind} INTERFACE include)
  target_link_libraries(spvlift_${kind} PRIVATE ${dependencies})
endforeach()
