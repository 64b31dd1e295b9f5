cmake_minimum_required(VERSION 3.20)
project(spvlift VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(spvlift STATIC ${sources})
target_include_directories(spvlift PUBLIC include PRIVATE src)
