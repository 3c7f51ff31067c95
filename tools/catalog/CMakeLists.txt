# The catalogue of operations, which both programs and the tests read.

file(GLOB sources CONFIGURE_DEPENDS *.c ops/*.c reference/*.c steps/*.c)
add_library(climg_catalog STATIC ${sources})
target_include_directories(climg_catalog PUBLIC ..)
target_link_libraries(climg_catalog PUBLIC climg_options)
# Rows name their first fields by position, and leave out those they do not need.
target_compile_options(climg_catalog PUBLIC -Wno-missing-field-initializers)

# The records are tables and glue, on which more optimising would only cost build time.
target_compile_options(climg_catalog PRIVATE -O1)

# The references' loops would take most of a sanitized run, and are not under test.
file(GLOB references reference/*.c)
set_source_files_properties(${references} PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
