climg_add_tests()

# No public call lets a pass's input be read elsewhere, so this links the insides.
climg_add_test(fuse.passes SOURCES inside/passes.c LIBRARIES climg_objects)
