# Exported by Hotloop; the next export replaces this file.
#
# Makes CMake's Makefile and Ninja generators compile and link through hotloop-cc. Configure an empty
# build folder as usual, and either add
#   -DCMAKE_PROJECT_INCLUDE=/ABSOLUTE/FOLDER/hotloop.cmake
# or put this line in CMakeLists.txt, ahead of the targets:
#   include(FOLDER/hotloop.cmake)

if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "hotloop.cmake needs CMake 3.21. "
    "With an older one, set CMAKE_C_COMPILER to hotloop-cc and CMAKE_CXX_COMPILER to hotloop-c++.")
endif()

# As a launcher, it leaves CMake to choose the flags that it chose for the build that was tuned.
foreach(hotloop_step C_COMPILER CXX_COMPILER C_LINKER CXX_LINKER)
  set(CMAKE_${hotloop_step}_LAUNCHER "${CMAKE_CURRENT_LIST_DIR}/hotloop-cc")
endforeach()
