# find_package(spvlift) gives spvlift_add_shaders and these targets:
#
#   spvlift::spvlift   the shared library, which needs nothing else found; also spvlift::shared
#   spvlift::static    the static library
#   spvlift::command   the spvlift command
cmake_policy(VERSION 3.20...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/spvliftTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/AddShaders.cmake)
if(NOT TARGET spvlift::spvlift)
  add_library(spvlift::spvlift INTERFACE IMPORTED)
  target_link_libraries(spvlift::spvlift INTERFACE spvlift::shared)
endif()
