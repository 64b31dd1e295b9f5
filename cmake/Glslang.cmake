# glslang's library, whose C API compiles thousands of shaders for the price of one start.
#
#   glslang                    a target; exists only where the library is found
#   SPVLIFT_CURRENT_GLSLANG    true where it knows every extension that spvlift writes

find_path(GLSLANG_INCLUDE_DIR glslang/Public/resource_limits_c.h)
find_library(GLSLANG_LIBRARY glslang)
if(NOT GLSLANG_INCLUDE_DIR OR NOT GLSLANG_LIBRARY)
  return()
endif()

file(STRINGS ${GLSLANG_INCLUDE_DIR}/glslang/build_info.h major REGEX "define GLSLANG_VERSION_MAJOR")
string(REGEX MATCH "[0-9]+" major "${major}")
message(STATUS "glslang ${major}: ${GLSLANG_LIBRARY}")
if(major GREATER_EQUAL 16)
  set(SPVLIFT_CURRENT_GLSLANG ON)
endif()

# Its own CMake package needs a C++ project, and how it is split depends on the version.
add_library(glslang INTERFACE)
target_include_directories(glslang SYSTEM INTERFACE ${GLSLANG_INCLUDE_DIR})
get_filename_component(folder ${GLSLANG_LIBRARY} DIRECTORY)
get_filename_component(extension ${GLSLANG_LIBRARY} LAST_EXT)
foreach(part glslang-default-resource-limits SPIRV glslang MachineIndependent GenericCodeGen
             OGLCompiler OSDependent SPIRV-Tools-opt SPIRV-Tools)
  if(EXISTS ${folder}/lib${part}${extension})
    target_link_libraries(glslang INTERFACE ${folder}/lib${part}${extension})
  endif()
endforeach()
if(extension STREQUAL ".a")
  target_link_libraries(glslang INTERFACE stdc++ m pthread)
endif()
