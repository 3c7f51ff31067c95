if(TARGET climg_cli)
    add_test(NAME selftest.digests COMMAND climg_cli selftest)
    add_test(NAME selftest.both_skeletons COMMAND climg_cli selftest --skeleton both)
    add_test(NAME selftest.optimised COMMAND climg_cli selftest resize/linear-rgb chains/nv12)
    add_test(NAME selftest.all_optimised COMMAND climg_cli selftest)
    set_tests_properties(selftest.optimised selftest.all_optimised PROPERTIES
        ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=)
    add_test(NAME selftest.plain_walkers
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/plain-walkers $<TARGET_FILE:climg_cli>)
    add_test(NAME selftest.wrong_kernel
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/wrong-kernel $<TARGET_FILE:climg_cli>
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

    add_executable(list_catalog list_catalog.c)
    target_link_libraries(list_catalog PRIVATE climg_catalog)
    add_test(NAME selftest.coverage
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/coverage $<TARGET_FILE:list_catalog>
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
