# Cross-compiles for Windows with Debian's MinGW-w64: cmake --toolchain cmake/mingw-w64.cmake ...
# SPIRV_HEADERS_INCLUDE_DIR must then name a folder that holds spirv/ and none of the host's headers.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
