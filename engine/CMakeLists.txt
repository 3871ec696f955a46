file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/engine/cli/")

file(GLOB_RECURSE string_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/strings/*.json)
add_custom_command(
    OUTPUT catalogue.cpp
    COMMAND ${CMAKE_COMMAND} -DSTRINGS=${PROJECT_SOURCE_DIR}/assets/strings -DOUTPUT=catalogue.cpp
            -P ${PROJECT_SOURCE_DIR}/scripts/cmake/embed_strings.cmake
    DEPENDS ${string_files})

add_library(engine STATIC ${engine_sources} ${CMAKE_CURRENT_BINARY_DIR}/catalogue.cpp)
target_include_directories(engine PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(engine PUBLIC warnings header_libraries musl zlib)

add_subdirectory(cli)
