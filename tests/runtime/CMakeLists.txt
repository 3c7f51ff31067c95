# These link the library's objects, so that they can also reach its inner layers.
add_library(climg_insides INTERFACE)
target_sources(climg_insides INTERFACE $<TARGET_OBJECTS:climg_objects>)
target_link_libraries(climg_insides INTERFACE climg_objects)
climg_add_tests(LIBRARIES climg_insides)

# The locale test gets a German locale of its own, so that the system's need not change.
find_program(CLIMG_LOCALEDEF localedef)
if(CLIMG_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE)
    add_test(NAME runtime.locale_setup
        COMMAND ${CLIMG_LOCALEDEF} -i de_DE -f UTF-8 ${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8)
    set_tests_properties(runtime.locale_setup PROPERTIES FIXTURES_SETUP german)
    set_tests_properties(runtime.locale PROPERTIES
        FIXTURES_REQUIRED german ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR})
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(faults)
    add_subdirectory(mock)
endif()
