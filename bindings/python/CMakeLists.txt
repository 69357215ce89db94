find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
nanobind_add_module(_core NB_SUPPRESS_WARNINGS core.cpp figures.cpp)
target_compile_options(_core PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
target_link_libraries(_core PRIVATE metabenefit_files)
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS _core LIBRARY DESTINATION metabenefit)

# Editors read no running code, so the core's options are written out for them.
add_custom_command(OUTPUT _commands.pyi
  DEPENDS _core metabenefit/_commands.py metabenefit/_keywords.py ${PROJECT_SOURCE_DIR}/scripts/python_stub.py
  COMMAND Python::Interpreter -B ${PROJECT_SOURCE_DIR}/scripts/python_stub.py $<TARGET_FILE_DIR:_core> _commands.pyi)
add_custom_target(metabenefit_stub ALL DEPENDS _commands.pyi)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_commands.pyi DESTINATION metabenefit)
