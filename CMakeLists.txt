# The library, then the tools and the tests, each of which has a CMakeLists.txt in its own folder.
# Libraries and executables all land at the top of the build folder.
#
#   spvlift_objects   the library with its internal names and headers, for unit tests
#   spvlift::static   libspvlift.a, with the public header alone; what the tools link
#   spvlift::shared   libspvlift.so
#
# cmake/Dependencies.cmake lists what is looked for, and cmake/Testing.cmake how to add a test.
cmake_minimum_required(VERSION 3.20)
project(spvlift VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(SPVLIFT_WERROR "Treat warnings as errors" OFF)
set(SPVLIFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(SPVLIFT_SANITIZE OR CMAKE_BUILD_TYPE STREQUAL "Debug")
  set(checked_build ON)
endif()
option(SPVLIFT_VERIFY "Run the tree verifier after each pass" ${checked_build})
# Whoever uses a compiler cache rebuilds often, and no cache shortens this step.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_C_COMPILER_LAUNCHER)
  set(final_build ON)
endif()
option(SPVLIFT_LTO "Optimise the library at link time, where the toolchain can" ${final_build})
option(SPVLIFT_BUILD_TESTS "Build the tests and the tools that serve them" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options(-Wall -Wextra $<$<BOOL:${SPVLIFT_WERROR}>:-Werror>)
if(SPVLIFT_SANITIZE)
  add_compile_options(-fsanitize=${SPVLIFT_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${SPVLIFT_SANITIZE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Library.cmake)

if(SPVLIFT_BUILD_TESTS)
  enable_testing()
  include(cmake/Testing.cmake)
endif()

# Adds each folder below the current one that has a CMakeLists.txt.
function(spvlift_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()

add_subdirectory(tools)
if(SPVLIFT_BUILD_TESTS)
  add_subdirectory(tests)
endif()
