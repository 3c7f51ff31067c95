# What .ci/checks/gpu-compilers runs. Neither is a test.
add_library(save_sources MODULE save_sources.c ${PROJECT_SOURCE_DIR}/src/base/hash.c)
target_include_directories(save_sources PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(save_sources PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
set_target_properties(save_sources PROPERTIES C_VISIBILITY_PRESET default)

add_executable(private_bytes private_bytes.c)
target_link_libraries(private_bytes PRIVATE OpenCL::OpenCL)

foreach(target save_sources private_bytes)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
endforeach()
