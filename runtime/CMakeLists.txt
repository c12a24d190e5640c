# What generated code links with.

# The one library of translated MPL and Cn programs. A header FOLDER/NAME.h is included as
# <lockstep/FOLDER/NAME.h>.
set(folders core maspar clearspeed port)
list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns} libc/*.cpp library/*.cpp)
lockstep_runtime_library(lockstep-runtime ${sources}
  USES PkgConfig::Highway PkgConfig::Sleef Threads::Threads)
target_compile_options(lockstep-runtime PRIVATE ${LOCKSTEP_CODE_OPTIONS})
# Some systems turn it on by default, and the C library then ends a program that prints with %n.
target_compile_options(lockstep-runtime PRIVATE -U_FORTIFY_SOURCE)
if(is_x86_64)
  set_property(SOURCE library/vector_calls_avx.cpp PROPERTY COMPILE_OPTIONS -mavx)
  set_property(SOURCE library/vector_calls_avx512.cpp PROPERTY COMPILE_OPTIONS -mavx512f)
endif()
if(Sleef_VERSION VERSION_GREATER_EQUAL 4)
  set_property(SOURCE library/math.cpp APPEND PROPERTY COMPILE_DEFINITIONS LOCKSTEP_SLEEF_4)
endif()
foreach(folder IN LISTS folders)
  lockstep_install_folder(include/lockstep/${folder} ${folder} *.h)
endforeach()
lockstep_install_files(include/lockstep port/mpl.hpp port/cn.hpp)

add_subdirectory(model)
add_subdirectory(csapi)
