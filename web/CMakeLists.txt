# The page.
include(libraries.cmake)
