# shellcheck shell=bash
# Builds what the benchmarks compare, and runs them. Sourced by ./dev, in the project's root.

RELEASE=a7992dc

build_release() {
  export RELEASED_PROGRAM=$PWD/build-release/build/metabenefit
  [[ ! -e $RELEASED_PROGRAM ]] || return 0
  mkdir -p build-release
  git archive "$RELEASE" | tar --extract --directory build-release
  CI=OFF build-release/dev build
}

install_fronts() {
  local root=$PWD
  prepare_packaging
  mkdir -p build-fronts/r
  quietly in_scratch R CMD build --no-build-vignettes "$root/bindings/r"
  quietly in_scratch R CMD INSTALL --library="$root/build-fronts/r" "$SCRATCH"/metabenefit_*.tar.gz
  quietly "$PYTHON" -m pip install --no-deps --no-index --no-build-isolation --upgrade \
    --config-settings build-dir=build-fronts/wheel --target build-fronts/python .
  export R_LIBS=$root/build-fronts/r PYTHONPATH=$root/build-fronts/python PYTHON
}

bench_beside_peers() {
  if [[ $(build/metabenefit --version) == *AVX3* ]]; then
    configure build-avx2 -DMETABENEFIT_SKIPPED_TARGETS=HWY_AVX3
    ninja -C build-avx2 -j "$CORES" --quiet metabenefit
    export AVX2_PROGRAM=$PWD/build-avx2/metabenefit
  fi
  if [[ -n ${CMDSTAN:-} ]]; then
    Rscript bench/run.R "$1"
  else
    need_conda cmdstan cmdstan
    micromamba run --prefix "$PWD/.tools/cmdstan" "$(command -v Rscript)" bench/run.R "$1"
  fi
}

bench_part() {
  case $1 in
    benefit | cutoffs | network | reference)
      if [[ -n ${OTHER_PROGRAM:-} ]]; then Rscript bench/run.R "$1"; else bench_beside_peers "$1"; fi
      ;;
    features)
      build_release
      (install_fronts && Rscript bench/run.R features)
      bench_part page
      ;;
    page)
      build_web
      need browser
      NODE=$PWD/.tools/emscripten/bin/node Rscript bench/run.R page
      ;;
    frames)
      (install_fronts && Rscript bench/frames.R build/patients.csv && "$PYTHON" bench/frames.py build/patients.csv)
      ;;
    *) Rscript bench/run.R "$1" ;;
  esac
}

run_benchmark() {
  local part
  build_program
  need bench
  [[ -z ${OTHER_PROGRAM:-} ]] || OTHER_PROGRAM=$(cd "$CALLER_DIR" && realpath "$OTHER_PROGRAM")
  [[ $# -gt 0 ]] || set -- benefit cutoffs network reference accuracy patients scaling features
  for part in "$@"; do bench_part "$part"; done
}
