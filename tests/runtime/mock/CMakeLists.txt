add_compile_definitions(_GNU_SOURCE)
climg_add_tests(LIBRARIES climg_test_runtime ${CMAKE_DL_LIBS})
