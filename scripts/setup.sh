# shellcheck shell=bash
# Installs what each task of ./dev needs. Sourced by ./dev, in the project's root.

BUILD_PACKAGES=(g++ cmake ninja-build ccache pkgconf libboost-dev libcli11-dev libeigen3-dev
  libexpat1-dev libfmt-dev libhwy-dev libicu-dev libisal-dev libmd-dev libreadstat-dev
  librsvg2-dev libzip-dev nlohmann-json3-dev fonts-liberation)
TEST_PACKAGES=(libgtest-dev)
LINT_PACKAGES=(git clang-format clang-tidy shellcheck r-cran-lintr)
FUZZ_PACKAGES=(clang libclang-rt-dev)
PACKAGE_PACKAGES=(git dpkg-dev file make qpdf r-base-dev r-cran-bh r-cran-cpp11 r-cran-rcppeigen
  r-cran-cli r-cran-generics r-cran-ggplot2 r-cran-knitr r-cran-markdown r-cran-posterior r-cran-remotes
  r-cran-rsvg r-cran-stringi r-cran-survival r-cran-testthat r-cran-zip libreoffice-writer
  pandoc)
PORTABLE_PACKAGES=(googletest g++-mingw-w64-x86-64-posix wine wine64 clang-16 libc++-16-dev libc++abi-16-dev
  g++-aarch64-linux-gnu qemu-user)
BENCH_PACKAGES=(make time r-cran-jsonlite r-cran-lme4 r-cran-posterior r-cran-rjags)

# For building and testing where apt cannot be used. The last line is what librsvg's pkg-config
# file asks for.
CONDA_BUILD_PACKAGES=(cxx-compiler cmake ninja ccache pkg-config libboost-headers cli11=2 eigen=5
  expat fmt=12 gtest icu isa-l libhwy=1 libmd librsvg libzip nlohmann_json=3 readstat
  glib liblzma-devel libxml2-devel xorg-xorgproto zlib)
[[ $OSTYPE != linux* ]] || CONDA_BUILD_PACKAGES+=(binutils)

as_root() {
  if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

has_apt() {
  command -v apt-get >/dev/null
}

# sudo may ask for a password, but only of someone at a terminal.
can_be_root() {
  [[ $(id -u) == 0 ]] || sudo -n true 2>/dev/null || { [[ -t 2 ]] && sudo -v 2>/dev/null; }
}

missing_from_apt() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      echo "$package"
  done
}

# Fails if apt cannot give them, and ends the run if it tries to and cannot.
install_packages() {
  has_apt || return 1
  local missing
  read -rd '' -a missing < <(missing_from_apt "$@") || true
  ((${#missing[@]})) || return 0
  can_be_root || return 1
  echo "Installing with apt: ${missing[*]}" >&2
  as_root apt-get -qq update >&2 </dev/null || exit
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o Dpkg::Use-Pty=0 install --no-install-recommends "${missing[@]}" >&2 </dev/null || exit
}

use_conda_toolchain() {
  need_conda build "${CONDA_BUILD_PACKAGES[@]}"
  local prefix=$PWD/.tools/build
  export PATH=$prefix/bin:$PATH CXX=$prefix/bin/c++ CMAKE_PREFIX_PATH=$prefix
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
}

need() {
  local group packages=()
  for group in "$@"; do
    case $group in
      build) packages+=("${BUILD_PACKAGES[@]}") ;;
      test) packages+=("${TEST_PACKAGES[@]}") ;;
      lint) packages+=("${LINT_PACKAGES[@]}") ;;
      package) packages+=("${PACKAGE_PACKAGES[@]}") ;;
      browser) packages+=(chromium firefox-esr) ;;
      portable) packages+=("${PORTABLE_PACKAGES[@]}") ;;
      fuzz) packages+=("${FUZZ_PACKAGES[@]}") ;;
      bench) packages+=("${BENCH_PACKAGES[@]}") ;;
    esac
  done
  # A checkout that began with conda-forge's compiler stays with it.
  if [[ ! -e .tools/build/.complete ]] && install_packages "${packages[@]}"; then return; fi
  for group in "$@"; do
    case $group in
      build | test) use_conda_toolchain ;;
      *) echo "Without apt and root, see that these are installed: ${packages[*]}" >&2 && return ;;
    esac
  done
}

# What apt cannot give comes from conda-forge, into .tools/NAME.
need_conda() {
  local name=$1
  shift
  [[ $(cat ".tools/$name/.complete" 2>/dev/null) != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs packages from conda-forge: install micromamba, which needs no root, and try again." >&2
    exit 1
  fi
  echo "Installing from conda-forge into .tools/$name: $*" >&2
  rm -rf ".tools/$name"
  micromamba create --quiet --yes --prefix "$PWD/.tools/$name" --channel conda-forge "$@" >&2
  echo "$*" >".tools/$name/.complete"
}

# Debian 12's version of Python, so that the wheel installs there.
need_python() {
  need_conda python python=3.11 pip python-build nanobind scikit-build-core pandas pandas-stubs \
    matplotlib-base openpyxl arviz polars pyarrow pytest mypy ruff auditwheel patchelf wheel
}

need_emscripten() {
  need_conda emscripten emscripten=4.0.9
}

# Only its headers are used. Debian 12's Highway has no doubles in WebAssembly.
need_web_highway() {
  need_conda highway libhwy=1.4.0
}

need_everything_for_tests() {
  (need_python && need_emscripten && need_web_highway) &
  need build test lint package browser
  wait $!
}
