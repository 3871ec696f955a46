# The libraries that are compiled from source, and the header-only ones.
include(FetchContent)

# Sets <name>_SOURCE_DIR. Where scripts/setup has unpacked Debian's source package, that is used and nothing is cloned.
macro(library_source name debian_package repository tag)
    string(TOUPPER ${name} upper_name)
    if(EXISTS "$ENV{STACKGLASS_CACHE}/sources/${debian_package}")
        set(FETCHCONTENT_SOURCE_DIR_${upper_name} "$ENV{STACKGLASS_CACHE}/sources/${debian_package}")
    endif()
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} SOURCE_SUBDIR sources-only)
    FetchContent_MakeAvailable(${name})
endmacro()

library_source(zlib zlib https://github.com/madler/zlib 51b7f2abdade71cd9bb0e7a373ef2610ec6f9daf)
set(zlib_files adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
list(TRANSFORM zlib_files PREPEND ${zlib_SOURCE_DIR}/)
add_library(zlib STATIC ${zlib_files})
target_include_directories(zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
target_compile_definitions(zlib PUBLIC ZLIB_CONST)
target_compile_options(zlib PRIVATE -w)

# The tool prefix also holds native-only headers, which a wasm build must not see: link just the portable ones.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/_deps/include)
foreach(header CLI nlohmann utf8 utf8.h)
    file(CREATE_LINK $ENV{STACKGLASS_TOOLS}/include/${header} ${CMAKE_BINARY_DIR}/_deps/include/${header} SYMBOLIC)
endforeach()
add_library(header_libraries INTERFACE)
target_include_directories(header_libraries SYSTEM INTERFACE ${CMAKE_BINARY_DIR}/_deps/include)
