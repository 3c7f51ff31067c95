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

# The inspection example again, with the library's reads from the device counted.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(metered_inspection ${PROJECT_SOURCE_DIR}/examples/inspection.c read_meter.c)
    target_link_libraries(metered_inspection PRIVATE climg_static OpenCL::OpenCL m)
    target_link_options(metered_inspection PRIVATE
        LINKER:--wrap=clEnqueueReadBuffer,--wrap=clEnqueueReadBufferRect,--wrap=clEnqueueMapBuffer)
    target_compile_definitions(test_examples_inspection PRIVATE HAS_METER)
    add_dependencies(test_examples_inspection metered_inspection)
endif()
