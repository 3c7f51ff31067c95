if(NOT TARGET climg_bench)
    return()
endif()

climg_add_tests(LIBRARIES climg_bench_core)

foreach(part usage reports rows tune)
    add_test(NAME bench.${part} COMMAND ${CMAKE_COMMAND} -DBENCH=$<TARGET_FILE:climg_bench>
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${part}.cmake)
endforeach()

# Each run first copies hundreds of megabytes, where an optimised kernel repays its build.
set_tests_properties(bench.usage bench.reports PROPERTIES ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=)
