# The stackglass command. Either build leaves it at the top of its build folder.
file(GLOB cli_sources CONFIGURE_DEPENDS *.cpp)
add_executable(stackglass ${cli_sources})
target_link_libraries(stackglass PRIVATE engine)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS STACKGLASS_VERSION="${PROJECT_VERSION}")

if(EMSCRIPTEN)
    # Emscripten's loader is CommonJS, and under the project's package.json only the suffix can tell Node so.
    # Node follows the link before it looks at the suffix.
    set_target_properties(stackglass PROPERTIES SUFFIX .cjs)
    file(CONFIGURE OUTPUT shebang CONTENT "#!/usr/bin/env node\n")
    # -O1 leaves out Binaryen's pass for size: this is no download, and the pass is slow on a run loop's large switch.
    target_link_options(stackglass PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS
                        --extern-pre-js=${CMAKE_CURRENT_BINARY_DIR}/shebang)
    add_custom_command(TARGET stackglass POST_BUILD
        COMMAND chmod +x $<TARGET_FILE:stackglass>
        COMMAND ${CMAKE_COMMAND} -E create_symlink engine/cli/stackglass.cjs ${PROJECT_BINARY_DIR}/stackglass)
else()
    set_target_properties(stackglass PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
