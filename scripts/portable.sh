# shellcheck shell=bash
# Builds and tests the core as other systems' compilers make it. Sourced by ./dev, in the project's
# root.

# Simulations repeat the other tests' code many times, and an emulator runs them 20 times slower.
EMULATED_FILTER='-*SmallCalibration*:*CoverTheTruthOfSimulated*:Lopsided.EveryReview*'

# The host's header-only libraries serve, but the rest of its /usr/include must stay hidden.
link_headers() {
  local folder=$1 highway=$2 library
  mkdir -p "$folder"
  for library in /usr/include/{boost,eigen3/Eigen,fmt,nlohmann} "$highway"; do
    ln -sfn "$library" "$folder/${library##*/}"
  done
}

build_for() {
  local folder=build-portable/$1
  shift
  link_headers build-portable/include /usr/include/hwy
  configure "$folder" -DMETABENEFIT_CLI=OFF -DMETABENEFIT_TESTS=ON -DMETABENEFIT_LARGE_UNITS=ON \
    -DMETABENEFIT_HEADERS="$PWD/build-portable/include" -DMETABENEFIT_GOOGLETEST=/usr/src/googletest \
    -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" "$@"
  ninja -C "$folder" -j "$CORES" -k 0 --quiet metabenefit_tests
}

# One process for each core: an emulator is slow to start.
run_in_shards() {
  seq 0 $((CORES - 1)) | xargs -P "$CORES" -I {} \
    env GTEST_TOTAL_SHARDS="$CORES" GTEST_SHARD_INDEX={} "$@" --gtest_brief=1
}

# This and the next do without Highway, as R does where it is not installed.
test_on_windows() {
  build_for windows -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_EXE_LINKER_FLAGS=-static -DMETABENEFIT_HIGHWAY=OFF
  export WINEPREFIX=$PWD/build-portable/wine WINEDEBUG=-all
  wineboot --init >/dev/null 2>&1
  run_in_shards wine build-portable/windows/tests/metabenefit_tests.exe
}

test_on_libcxx() {
  build_for libcxx -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_CXX_FLAGS=-stdlib=libc++ -DMETABENEFIT_HIGHWAY=OFF
  run_in_shards build-portable/libcxx/tests/metabenefit_tests
}

test_on_arm() {
  build_for arm -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
  run_in_shards qemu-aarch64 -L /usr/aarch64-linux-gnu build-portable/arm/tests/metabenefit_tests \
    --gtest_filter="$EMULATED_FILTER"
}

test_portable() {
  need build portable
  local system
  for system in ${1:-windows libcxx arm}; do
    echo "Building and testing the core for $system" >&2
    "test_on_$system"
  done
}
