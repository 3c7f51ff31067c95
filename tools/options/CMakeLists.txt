# The option parser, its help, and the error messages that climg and climg-bench share.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(climg_options STATIC ${sources})
target_include_directories(climg_options PUBLIC .)
target_link_libraries(climg_options PUBLIC climg::climg m)
