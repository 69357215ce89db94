# The header-only libraries. A cross build names one folder that holds them all.
add_library(metabenefit_headers INTERFACE)
if(METABENEFIT_HEADERS)
  target_include_directories(metabenefit_headers SYSTEM INTERFACE ${METABENEFIT_HEADERS})
  target_compile_definitions(metabenefit_headers INTERFACE FMT_HEADER_ONLY)
else()
  # CMake's own finder, as conda-forge's headers of Boost come with no CMake files.
  if(POLICY CMP0167)
    cmake_policy(SET CMP0167 OLD)
  endif()
  find_package(Boost 1.74 REQUIRED)
  find_package(Eigen3 REQUIRED NO_MODULE)
  find_package(fmt 9 REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  target_link_libraries(metabenefit_headers INTERFACE Boost::headers Eigen3::Eigen
    nlohmann_json::nlohmann_json)
  # As a header alone, fmt adds three seconds to every unit.
  set(linked_fmt fmt::fmt)
  target_link_libraries(metabenefit_headers INTERFACE fmt::fmt)
endif()

# Words, options and commands take no time to run, so they are optimised less and compile faster.
add_library(metabenefit_words OBJECT)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(metabenefit_words PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
add_library(metabenefit_core STATIC $<TARGET_OBJECTS:metabenefit_words>)
add_library(metabenefit::metabenefit ALIAS metabenefit_core)
set_target_properties(metabenefit_core PROPERTIES EXPORT_NAME metabenefit OUTPUT_NAME metabenefit)
foreach(part metabenefit_core metabenefit_words)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
    UNITY_BUILD ${METABENEFIT_UNITY} UNITY_BUILD_MODE GROUP)
  target_include_directories(${part} PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/embedded
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  target_link_libraries(${part} PRIVATE $<BUILD_INTERFACE:metabenefit_headers> ${linked_fmt})
endforeach()
target_compile_features(metabenefit_core PUBLIC cxx_std_20)
target_compile_definitions(metabenefit_core PRIVATE METABENEFIT_VERSION="${PROJECT_VERSION}")
if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(metabenefit_core PRIVATE Threads::Threads)
endif()

if(METABENEFIT_HIGHWAY AND METABENEFIT_HEADERS)
  # For one instruction set, Highway's headers need no library.
  target_compile_definitions(metabenefit_headers INTERFACE HWY_COMPILE_ONLY_STATIC)
elseif(METABENEFIT_HIGHWAY)
  find_package(hwy 1.0 REQUIRED)
  target_link_libraries(metabenefit_core PRIVATE hwy::hwy)
  target_link_libraries(metabenefit_headers INTERFACE hwy::hwy)
  # Vectors whose size is known only at run time cannot be members of the lane type.
  # SSSE3 serves no processor that lacks SSE4 and is still in use.
  set(METABENEFIT_SKIPPED_TARGETS 0 CACHE STRING "More Highway targets to leave out, as HWY_AVX3")
  set(kernel_definitions "HWY_DISABLED_TARGETS=(${METABENEFIT_SKIPPED_TARGETS}|HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
else()
  target_include_directories(metabenefit_headers INTERFACE numeric/portable)
endif()

# By default GCC leaves some loops over three effects rolled, which costs a fifth of a fit's time.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(kernel_options --param=max-completely-peeled-insns=2000 --param=max-peel-branches=256)
endif()

# Style sheets become string literals, which a source includes as NAME.css.inc or
# NAME.xml.inc.
file(GLOB_RECURSE style_sheets CONFIGURE_DEPENDS *.css *.xml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${style_sheets})
foreach(style_sheet ${style_sheets})
  file(READ ${style_sheet} rules)
  cmake_path(GET style_sheet FILENAME name)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"css(@rules@)css\"\n" @ONLY)
endforeach()

# Each folder compiles as one unit, but for the kernels, which include themselves, and an analysis's
# words, rows and figures, which rebuild without its fit.
set(word_includes "^#include \"(output/|.*/(analysis|figures|finding|options|words)\\.hpp)")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  file(STRINGS ${source} is_kernel REGEX "foreach_target")
  file(STRINGS ${source} has_words REGEX "${word_includes}")
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(RELATIVE_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  if(METABENEFIT_LARGE_UNITS)
    string(REGEX REPLACE "/.*" "" group ${folder})
  endif()
  if((has_words AND folder MATCHES "^analyses/") OR folder MATCHES "^(command|interactive|options|output/(document|office|word))$")
    target_sources(metabenefit_words PRIVATE ${source})
  else()
    target_sources(metabenefit_core PRIVATE ${source})
  endif()
  if(is_kernel)
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS "${kernel_definitions}"
      COMPILE_OPTIONS "${kernel_options}")
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

# Messages spell options as the front that is being built takes them.
if(SKBUILD)
  set_property(SOURCE text/option.cpp PROPERTY COMPILE_DEFINITIONS METABENEFIT_SPELLING=python_spelling)
elseif(EMSCRIPTEN)
  set_property(SOURCE text/option.cpp PROPERTY COMPILE_DEFINITIONS METABENEFIT_SPELLING=page_spelling)
endif()
