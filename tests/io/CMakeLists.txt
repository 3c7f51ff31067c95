if(NOT TARGET climg_io)
    return()
endif()

climg_add_tests(LIBRARIES climg::io Threads::Threads)

# The library as it is where no optional library is installed.
get_target_property(required_sources climg_io CLIMG_REQUIRED_SOURCES)
climg_add_test(io.without_libraries SOURCES bare/without_libraries.c ${required_sources}
    LIBRARIES Threads::Threads)

# Comparisons with other programs' readers and writers, which skip themselves without those.
add_executable(test_io_transcode peers/transcode.c)
target_link_libraries(test_io_transcode PRIVATE climg::io)
find_program(CLIMG_SYSTEM_PYTHON python3 HINTS /usr/bin)
get_target_property(libraries climg_io CLIMG_LIBRARIES)
list(LENGTH libraries library_count)
set(scripts made_by_peers metadata public_images)
if(TARGET climg_cli)
    list(APPEND scripts command_line frames resize)
endif()
foreach(script IN LISTS scripts)
    add_test(NAME io.${script}
        COMMAND ${CLIMG_SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/peers/${script}.py
                $<TARGET_FILE:test_io_transcode> ${PROJECT_SOURCE_DIR}/../shared/images
                ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/climg)
    set_tests_properties(io.${script} PROPERTIES SKIP_RETURN_CODE 77)
    if(NOT CLIMG_SYSTEM_PYTHON OR library_count LESS 7)
        set_tests_properties(io.${script} PROPERTIES DISABLED ON)
    endif()
endforeach()
