# SDL2 and Dear ImGui, for the browser only.

# SDL ships a configuration header for Emscripten, so its sources compile without its own CMake project, whose probing
# takes minutes. ccache keeps the objects in $STACKGLASS_CACHE, where every clone finds them.
library_source(sdl libsdl2 https://github.com/libsdl-org/SDL 2359383fc187386204c3bb22de89655a494cd128)
set(sdl_folders . atomic cpuinfo events file joystick joystick/dummy joystick/emscripten loadso/dlopen misc misc/emscripten stdlib
    thread thread/generic timer timer/unix video video/emscripten)
list(TRANSFORM sdl_folders REPLACE "(.+)" "${sdl_SOURCE_DIR}/src/\\1/*.c")
file(GLOB sdl_files ${sdl_folders} ${sdl_SOURCE_DIR}/src/render/SDL_render.c)
add_library(sdl STATIC ${sdl_files})
target_include_directories(sdl SYSTEM PUBLIC ${sdl_SOURCE_DIR}/include)
target_compile_definitions(sdl PRIVATE SDL_LEAN_AND_MEAN=1 SDL_AUDIO_DISABLED SDL_JOYSTICK_DISABLED
    SDL_POWER_DISABLED SDL_RENDER_DISABLED SDL_SENSOR_DISABLED)
target_compile_options(sdl PRIVATE -w -fwrapv-pointer)

library_source(imgui imgui https://github.com/ocornut/imgui 45acd5e0e82f4c954432533ae9985ff0e1aad6d5)
set(imgui_files imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp
    backends/imgui_impl_sdl2.cpp)
list(TRANSFORM imgui_files PREPEND ${imgui_SOURCE_DIR}/)
add_library(imgui STATIC ${imgui_files})
target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR} ${imgui_SOURCE_DIR}/backends)
target_compile_definitions(imgui PUBLIC IMGUI_IMPL_OPENGL_ES3 IMGUI_DEFINE_MATH_OPERATORS IMGUI_USE_WCHAR32
    IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_DEFAULT_FONT IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_FILE_FUNCTIONS
    IMGUI_DISABLE_OBSOLETE_FUNCTIONS)
target_compile_options(imgui PRIVATE -w)
target_link_libraries(imgui PUBLIC sdl)
