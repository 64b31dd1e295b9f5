# libspvlift. Every C file under src/ is compiled once. Where objects are ELF, they are then merged
# into one, which does two things. Link-time optimisation runs here, once, and leaves machine code
# that any compiler can link. And the internal names can be made local, so that a program that
# links libspvlift.a may have its own `fail`.

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
add_library(spvlift_compiled OBJECT ${sources})
set_target_properties(spvlift_compiled PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON)
target_include_directories(spvlift_compiled PUBLIC include src)
target_compile_definitions(spvlift_compiled PUBLIC
  SPVLIFT_VERSION="${PROJECT_VERSION}"
  $<$<BOOL:${SPVLIFT_VERIFY}>:SPVLIFT_VERIFY>)
if(SPVLIFT_SANITIZE MATCHES address)
  target_compile_definitions(spvlift_compiled PRIVATE SPVLIFT_SEPARATE_ALLOCATIONS)
endif()
target_compile_definitions(spvlift_compiled PRIVATE $<$<PLATFORM_ID:Windows>:SPVLIFT_BUILDING_DLL>)
set(dependencies $<TARGET_NAME_IF_EXISTS:spirv_tools> m)
target_link_libraries(spvlift_compiled PUBLIC spirv_headers ${dependencies})

include(cmake/Grammar.cmake)
spvlift_generate_grammar(spvlift_compiled)

set(internal_objects $<TARGET_OBJECTS:spvlift_compiled>)
set(public_objects ${internal_objects})

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # An executable only in name, so that CMake supplies the toolchain's flags.
  add_executable(spvlift_merged ${internal_objects})
  target_link_options(spvlift_merged PRIVATE -r -nostdlib -fno-sanitize=all LINKER:--build-id=none)
  set(folder ${PROJECT_BINARY_DIR}/merged)
  set_target_properties(spvlift_merged PROPERTIES
    OUTPUT_NAME merged.o
    RUNTIME_OUTPUT_DIRECTORY ${folder})

  set(internal_objects ${folder}/internal.o)
  set(public_objects ${folder}/spvlift.o)
  add_custom_command(OUTPUT ${internal_objects} ${public_objects} DEPENDS spvlift_merged
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:spvlift_merged> ${internal_objects}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${internal_objects} ${public_objects})
  add_custom_target(spvlift_merge DEPENDS ${internal_objects} ${public_objects})

  if(SPVLIFT_LTO)
    include(CheckIPOSupported)
    check_ipo_supported(RESULT supported)
    message(STATUS "Link-time optimisation: ${supported}")
    set_target_properties(spvlift_compiled spvlift_merged PROPERTIES
      INTERPROCEDURAL_OPTIMIZATION ${supported})
    if(supported AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      target_link_options(spvlift_merged PRIVATE -fPIC -flinker-output=nolto-rel)
    endif()
  endif()
endif()

add_library(spvlift_objects STATIC EXCLUDE_FROM_ALL ${internal_objects})
target_link_libraries(spvlift_objects INTERFACE spirv_headers ${dependencies})
foreach(property INTERFACE_INCLUDE_DIRECTORIES INTERFACE_COMPILE_DEFINITIONS)
  set_property(TARGET spvlift_objects
               PROPERTY ${property} $<TARGET_PROPERTY:spvlift_compiled,${property}>)
endforeach()

add_library(spvlift_static STATIC ${public_objects})
add_library(spvlift_shared SHARED ${public_objects})
set_target_properties(spvlift_shared PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_options(spvlift_shared PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

foreach(kind static shared)
  add_library(spvlift::${kind} ALIAS spvlift_${kind})
  set_target_properties(spvlift_${kind} PROPERTIES OUTPUT_NAME spvlift EXPORT_NAME ${kind})
  target_include_directories(spvlift_${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(spvlift_${kind} PRIVATE ${SPVLIFT_LIBRARIES})
endforeach()
if(BUILD_SHARED_LIBS)
  add_library(spvlift::spvlift ALIAS spvlift_shared)
else()
  add_library(spvlift::spvlift ALIAS spvlift_static)
endif()

foreach(library spvlift_objects spvlift_static spvlift_shared)
  set_target_properties(${library} PROPERTIES LINKER_LANGUAGE C)
  if(TARGET spvlift_merge)
    add_dependencies(${library} spvlift_merge)
  endif()
endforeach()
