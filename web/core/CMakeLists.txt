add_executable(metabenefit_web bridge.cpp host_file.cpp messages.cpp)
target_include_directories(metabenefit_web PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(metabenefit_web PRIVATE metabenefit::metabenefit metabenefit_headers)
# One file, so that the page fetches nothing later. Linking at -O1 needs no Binaryen optimiser, and
# with assertions it uses the C library that Emscripten ships compiled.
target_link_options(metabenefit_web PRIVATE -O1 -sASSERTIONS=1 -sSTACK_OVERFLOW_CHECK=0
  -sSINGLE_FILE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH
  -sSTACK_SIZE=4MB -sEXPORTED_FUNCTIONS=_respond,_malloc,_free,_attach --no-entry
  -sEXPORTED_RUNTIME_METHODS=stringToNewUTF8,UTF8ToString,addFunction,HEAPU8,HEAPU32
  -sALLOW_TABLE_GROWTH)
set_target_properties(metabenefit_web PROPERTIES UNITY_BUILD ${METABENEFIT_UNITY}
  OUTPUT_NAME core RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
