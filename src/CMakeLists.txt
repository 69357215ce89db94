find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt 9 REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(metabenefit_core STATIC ${sources})
add_library(metabenefit::metabenefit ALIAS metabenefit_core)
target_include_directories(metabenefit_core PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_compile_features(metabenefit_core PUBLIC cxx_std_20)
target_link_libraries(metabenefit_core PRIVATE Boost::headers Eigen3::Eigen fmt::fmt hwy::hwy
                                               nlohmann_json::nlohmann_json Threads::Threads)

# Vectors whose size is known only at run time cannot be members of the lane type.
# SSSE3 serves no processor that lacks SSE4 and is still in use.
target_compile_definitions(metabenefit_core PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
set_source_files_properties(report/version.cpp PROPERTIES
  COMPILE_DEFINITIONS METABENEFIT_VERSION="${PROJECT_VERSION}")
