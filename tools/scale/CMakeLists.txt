# `measure` takes the cost of one translation. spvlift-scale does so on modules of two sizes.
add_library(measure STATIC measure.c)
target_link_libraries(measure PUBLIC spvlift::static support PRIVATE heap Threads::Threads)

add_executable(spvlift-scale main.c callgrind.c data_shapes.c flow_shapes.c)
target_link_libraries(spvlift-scale PRIVATE generator measure)
