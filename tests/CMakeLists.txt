# Programs and their precompiled headers must agree on these.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_library(lockstep-test-options INTERFACE)
target_compile_options(lockstep-test-options INTERFACE ${LOCKSTEP_SANITIZERS} ${LOCKSTEP_CODE_OPTIONS})
target_link_options(lockstep-test-options INTERFACE ${LOCKSTEP_SANITIZERS})
target_link_libraries(lockstep-test-options INTERFACE GTest::gmock)
lockstep_precompiled_headers(lockstep-test-headers gmock/gmock.h)
target_link_libraries(lockstep-test-headers PRIVATE lockstep-test-options)

# Each folder of unit/ is one GoogleTest program, FOLDER-tests, made of all its sources. The sources
# that it tests are compiled into it again, with the sanitizers; the libraries give the rest.
#   lockstep_unit_tests(FOLDER TESTED_SOURCES... USES LIBRARIES...)
function(lockstep_unit_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" USES)
  list(TRANSFORM test_UNPARSED_ARGUMENTS PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE tested)
  file(GLOB sources CONFIGURE_DEPENDS "unit/${folder}/*.cpp")
  add_executable(${folder}-tests ${sources} ${tested})
  target_link_libraries(${folder}-tests PRIVATE ${test_USES} lockstep-test-options GTest::gtest_main)
  lockstep_use_precompiled_headers(${folder}-tests lockstep-test-headers)
  add_test(NAME unit/${folder} COMMAND ${folder}-tests)
endfunction()

lockstep_unit_tests(driver
  driver/files.cpp driver/gcc_command.cpp driver/process.cpp driver/simd/cache.cpp
  driver/simd/stored_unit.cpp
  USES lockstep-driver)
lockstep_unit_tests(library
  runtime/libc/format.cpp runtime/libc/numbers.cpp runtime/library/block_io.cpp runtime/library/heap.cpp
  runtime/library/router.cpp runtime/library/sort.cpp runtime/library/host_blocks.cpp runtime/library/pe_blocks.cpp
  runtime/library/scan.cpp runtime/library/xnet_copy.cpp runtime/core/team.cpp runtime/core/trials.cpp
  runtime/library/math.cpp
  USES lockstep-library lockstep-runtime)
set(math "${PROJECT_SOURCE_DIR}/runtime/library/math.cpp")
get_property(definitions SOURCE "${math}" TARGET_DIRECTORY lockstep-runtime PROPERTY COMPILE_DEFINITIONS)
set_property(SOURCE "${math}" PROPERTY COMPILE_DEFINITIONS ${definitions})
lockstep_unit_tests(ir ir/tokens.cpp ir/verify.cpp USES lockstep-ir-parser)
lockstep_unit_tests(lowering lowering/analysis/dependence.cpp lowering/rewriting/fold.cpp
  USES lockstep-lowering lockstep-ir-parser lockstep-runtime)
lockstep_unit_tests(emit emit/code.cpp emit/literals.cpp emit/names.cpp USES lockstep-emit)
if(LOCKSTEP_MACHINES)
  lockstep_unit_tests(cores machines/common/runtime/transfers.cpp machines/common/runtime/waiting.cpp
    USES lockstep_cores)
  lockstep_unit_tests(mppa machines/mppa/runtime/image.cpp machines/mppa/runtime/path.cpp
    USES lockstep_cores)
  lockstep_unit_tests(rewrite machines/common/rewrites/source.cpp USES lockstep-rewrite)
endif()

# Every build compiles the fuzz target, so that it keeps up. Only scripts/fuzz links it.
lockstep_layer(lockstep-fuzz fuzz/translate.cpp fuzz/mutate.cpp
  USES lockstep-frontends lockstep-lowering lockstep-emit)
target_compile_definitions(lockstep-fuzz PRIVATE LOCKSTEP_RESOURCE_FOLDER="${LOCKSTEP_STAGE}/share/lockstep")
set_target_properties(lockstep-fuzz PROPERTIES POSITION_INDEPENDENT_CODE ON)
if(LOCKSTEP_FUZZ)
  add_executable(fuzz-translate $<TARGET_OBJECTS:lockstep-fuzz>)
  target_link_libraries(fuzz-translate PRIVATE lockstep-fuzz -fsanitize=fuzzer)
endif()

# build/tests/lit PATH... runs some of the file-driven tests; CTest runs them all.
configure_file(support/lit.in lit @ONLY)
add_test(NAME files COMMAND "${CMAKE_CURRENT_BINARY_DIR}/lit" "${CMAKE_CURRENT_SOURCE_DIR}")
