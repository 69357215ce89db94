find_package(CLI11 2.1 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(rsvg REQUIRED librsvg-2.0>=2.52)

file(GLOB sources CONFIGURE_DEPENDS *.cpp writers/*.cpp)
add_executable(metabenefit ${sources})
target_link_libraries(metabenefit PRIVATE metabenefit_files CLI11::CLI11 PkgConfig::isal PkgConfig::libzip
  Threads::Threads ${CMAKE_DL_LIBS})
# librsvg is loaded on demand; see writers/render.cpp.
target_include_directories(metabenefit SYSTEM PRIVATE ${rsvg_INCLUDE_DIRS})
target_compile_definitions(metabenefit PRIVATE
  METABENEFIT_RSVG_LIBRARY="$<IF:$<PLATFORM_ID:Darwin>,${rsvg_LIBDIR}/librsvg-2.2.dylib,librsvg-2.so.2>")
set_target_properties(metabenefit PROPERTIES UNITY_BUILD ${METABENEFIT_UNITY} UNITY_BUILD_BATCH_SIZE 0
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The program only parses arguments and hands on results, and CLI11 is slow to optimise.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(metabenefit PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
