climg_add_tests()
target_sources(test_image_transfer PRIVATE inside/strict_rects.c)
target_compile_definitions(test_image_transfer PRIVATE _GNU_SOURCE)
target_link_libraries(test_image_transfer PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})

# Overlap and the count of an image's owners have no public face, so these link the insides.
climg_add_test(image.scope SOURCES inside/scope.c LIBRARIES climg_objects)
climg_add_test(image.overlap SOURCES inside/overlap.c LIBRARIES climg_objects)
