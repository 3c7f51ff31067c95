# test_NAME.c runs the program example_NAME, whose path is its argument.
file(GLOB tests CONFIGURE_DEPENDS test_*.c)
foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${test})
    if(TARGET example_${name})
        climg_add_test(examples.${name} SOURCES ${test} LIBRARIES climg_test_shell
            ARGS $<TARGET_FILE:example_${name}>)
        add_dependencies(test_examples_${name} example_${name})
    endif()
endforeach()

# Two examples again, with the library's reads from the device and its waits counted.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(metered clEnqueueReadBuffer clEnqueueReadBufferRect clEnqueueMapBuffer clEnqueueWriteBuffer
        clWaitForEvents clFinish)
    list(TRANSFORM metered PREPEND LINKER:--wrap=)
    foreach(name inspection parts)
        add_executable(metered_${name} ${PROJECT_SOURCE_DIR}/examples/${name}.c read_meter.c)
        target_link_libraries(metered_${name} PRIVATE climg_static OpenCL::OpenCL m)
        target_link_options(metered_${name} PRIVATE ${metered})
        target_compile_definitions(test_examples_${name} PRIVATE HAS_METER)
        add_dependencies(test_examples_${name} metered_${name})
    endforeach()
endif()
