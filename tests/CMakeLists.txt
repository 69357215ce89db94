# A build for another system names GoogleTest's sources, since the installed library is the host's.
if(METABENEFIT_GOOGLETEST)
  set(BUILD_GMOCK OFF)
  set(INSTALL_GTEST OFF)
  add_subdirectory(${METABENEFIT_GOOGLETEST} googletest EXCLUDE_FROM_ALL SYSTEM)
  target_compile_options(gtest PRIVATE -w -O0)
else()
  find_package(GTest REQUIRED)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
if(NOT METABENEFIT_CLI)
  list(FILTER sources EXCLUDE REGEX "/tests/cli/")
endif()
add_executable(metabenefit_tests ${sources} support/support.cpp model/examples/kernels.cpp)
target_include_directories(metabenefit_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(metabenefit_tests PRIVATE metabenefit_calibration GTest::gtest_main)
target_compile_definitions(metabenefit_tests PRIVATE METABENEFIT_ASSERTIONS PROJECT_ROOT="${PROJECT_SOURCE_DIR}"
  PROGRAM_PATH="${PROJECT_BINARY_DIR}/metabenefit")
# The tests spend their time in the library, and compile far faster unoptimised.
target_compile_options(metabenefit_tests PRIVATE -O0)
# The example models are sampled, so they are optimised a little, for fewer instruction sets.
set_source_files_properties(model/examples/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O1 COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_AVX3|HWY_SSE4|HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_target_properties(metabenefit_tests PROPERTIES UNITY_BUILD ${METABENEFIT_UNITY} UNITY_BUILD_BATCH_SIZE 11)
if(METABENEFIT_CLI)
  add_dependencies(metabenefit_tests metabenefit)
  target_link_libraries(metabenefit_tests PRIVATE metabenefit_files)
endif()

include(GoogleTest)
# Simulations repeat the other tests' code many times, which teaches a sanitizer nothing.
if(METABENEFIT_SANITIZE)
  set(filter TEST_FILTER -*SmallCalibration*:*CoverTheTruthOfSimulated*:Lopsided.EveryReview*)
endif()
gtest_discover_tests(metabenefit_tests DISCOVERY_MODE PRE_TEST ${filter})
