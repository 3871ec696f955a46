cmake_minimum_required(VERSION 3.29)
project(Stackglass VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A fused multiply-add on one host and not on another would make the two builds disagree.
add_compile_options(-ffp-contract=off)
if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions -Wno-version-check -sSTACK_SIZE=2MB
                     -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_LINEAR_STEP=8MB)
endif()

include(scripts/cmake/libraries.cmake)

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

add_subdirectory(engine)
if(EMSCRIPTEN)
    add_subdirectory(web)
else()
    enable_testing()
    add_subdirectory(tests)
endif()
