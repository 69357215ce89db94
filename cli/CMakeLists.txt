find_package(CLI11 2.1 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(metabenefit ${sources})
target_link_libraries(metabenefit PRIVATE metabenefit::metabenefit CLI11::CLI11 ICU::uc ICU::i18n)
set_target_properties(metabenefit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
