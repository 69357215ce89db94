cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)

# With -DMETABENEFIT_URL=..., the library is built from git; otherwise it must be installed.
if(METABENEFIT_URL)
  include(FetchContent)
  FetchContent_Declare(metabenefit GIT_REPOSITORY ${METABENEFIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(metabenefit)
else()
  find_package(metabenefit REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE metabenefit::metabenefit)
