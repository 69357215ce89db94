# shellcheck shell=bash
# Builds the packages and tests them as users get them. Sourced by ./dev, in the project's root.

# Each package compiles the core in a folder of its own. With relative paths, ccache sees that it
# has compiled the same before.
prepare_packaging() {
  build_program
  need package
  need_python
  SCRATCH=$(mktemp -d)
  trap 'rm -rf "$SCRATCH"' EXIT
  printf 'CXX20 = ccache g++\nCXX20FLAGS = -O2\n' >"$SCRATCH/Makevars"
  export R_MAKEVARS_USER=$SCRATCH/Makevars MAKEFLAGS=-j$CORES CMAKE_BUILD_PARALLEL_LEVEL=$CORES
  export CXX=${CXX:-c++} CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_GENERATOR=Ninja
  export CMAKE_ARGS=-DCMAKE_COMPILE_WARNING_AS_ERROR=${CI:-OFF}
}

in_scratch() {
  (cd "$SCRATCH" && TMPDIR=$SCRATCH CCACHE_BASEDIR=$SCRATCH "$@")
}

# Shows a command's output only if it fails.
quietly() {
  "$@" >"$SCRATCH/log" 2>&1 || { cat "$SCRATCH/log" >&2 && return 1; }
}

build_packages() {
  local root=$PWD
  echo "Building the .deb, the R tarball, the sdist, the wheel and the archive" >&2
  quietly cpack --config build/CPackConfig.cmake -B "$SCRATCH/out"
  quietly in_scratch R CMD build "$root/bindings/r"
  quietly in_scratch "$PYTHON" -m build --no-isolation --outdir out "$root"
  bundle_wheel "$SCRATCH"/out/*.whl
  build_archive
  mkdir -p dist
  cp "$SCRATCH"/out/*.{deb,whl,tar.gz} "$SCRATCH"/metabenefit_*.tar.gz dist/
}

build_all_packages() {
  prepare_packaging
  build_packages
  build_web
  rm -rf dist/web && cp -r build-web/site dist/web
  cp build-web/site/index.html dist/metabenefit.html
}

# A repository of the tree as it stands, committed or not.
snapshot_repository() {
  mkdir "$SCRATCH/repository"
  project_files | tar --create --files-from - | tar --extract --directory "$SCRATCH/repository"
  (cd "$SCRATCH/repository" && git init --quiet --initial-branch main && git add --all &&
    git -c user.name=test -c user.email=test@example.invalid commit --quiet --message snapshot)
}

test_cpp_package() {
  local root=$PWD prefix=$SCRATCH/deb/usr folder
  dpkg-deb --extract "$SCRATCH"/out/*.deb "$SCRATCH/deb"
  "$prefix/bin/metabenefit" benefit examples/fever.csv | grep useful >/dev/null
  grep -q thresholds "$prefix/share/man/man1/metabenefit.1"
  quietly cmake -S examples/cpp -B "$SCRATCH/found" -DCMAKE_PREFIX_PATH="$prefix"
  quietly cmake -S examples/cpp -B "$SCRATCH/fetched" -DMETABENEFIT_URL="$1" \
    -DMETABENEFIT_HIGHWAY=OFF
  for folder in found fetched; do
    quietly cmake --build "$SCRATCH/$folder"
    in_scratch "$folder/example" "$root/examples/fever.csv" | grep 'P(useful) at 0.5: 0.9'
  done
  test_archive
}

test_archive() {
  local folder=$SCRATCH/opened
  mkdir "$folder"
  tar --extract --file "$SCRATCH"/out/*-linux-*.tar.gz --directory "$folder" --strip-components 1
  LD_DEBUG=libs in_scratch "$folder/metabenefit" report "$folder/examples/fever.csv" --ess 300 \
    -o archive.docx 2>"$SCRATCH/loaded"
  grep -q "calling init: $folder/lib/librsvg" "$SCRATCH/loaded"
  # What the shell loaded ends where the launcher hands over to the bundled loader.
  if sed -n "\|calling init: $folder|,\$p" "$SCRATCH/loaded" | grep 'calling init: /' | grep -v "$folder"; then
    return 1
  fi
}

test_r_package() {
  local root=$PWD library
  # The kernels for each instruction set take the library past CRAN's customary 5 MB.
  _R_CHECK_PKG_SIZES_THRESHOLD_=10 quietly in_scratch R CMD check --no-manual "$SCRATCH"/metabenefit_*.tar.gz
  # Debian's BH is an empty stand-in for the system's Boost, and the check remarks on that.
  if grep -vE '^(\*|Status|  Running|.*using .UTF-8| NONE| OK)|BH. is unused' "$SCRATCH/metabenefit.Rcheck/00check.log"; then
    return 1
  fi
  mkdir "$SCRATCH/r-git"
  # This one does without the program's file readers, as on a system that lacks their libraries.
  METABENEFIT_LIBRARIES=OFF R_LIBS=$SCRATCH/r-git quietly in_scratch Rscript -e \
    "remotes::install_git('$1', subdir = 'bindings/r', git = 'external', dependencies = FALSE)"
  for library in metabenefit.Rcheck r-git; do
    R_LIBS=$SCRATCH/$library in_scratch Rscript "$root/tests/packages/cases.R" "$root" "tables/$library"
    R_LIBS=$SCRATCH/$library in_scratch Rscript "$root/tests/packages/files.R" "$root" "tables/$library"
  done
}

test_python_package() {
  local root=$PWD install=(-m pip install --no-deps --no-index --no-build-isolation) folder
  quietly in_scratch "$PYTHON" "${install[@]}" --target python-wheel "$SCRATCH"/out/*.whl
  quietly in_scratch "$PYTHON" "${install[@]}" --target python-git "git+$1"
  if linked_libraries "$SCRATCH"/python-wheel/metabenefit/_core*.so |
    grep -vE "^$SCRATCH|/(ld-linux.*|lib(c|m|z|gcc_s|stdc\+\+))\.so"; then
    return 1
  fi
  PYTHONPATH=$SCRATCH/python-wheel MPLBACKEND=agg in_scratch "$PYTHON" -m pytest --quiet \
    "$root/bindings/python/tests"
  for folder in python-wheel python-git; do
    PYTHONPATH=$SCRATCH/$folder in_scratch "$PYTHON" "$root/tests/packages/cases.py" "tables/$folder"
    PYTHONPATH=$SCRATCH/$folder in_scratch "$PYTHON" "$root/tests/packages/files.py" "tables/$folder"
  done
}

test_packages() {
  prepare_packaging
  build_packages
  snapshot_repository
  local language
  for language in ${1:-cpp r python}; do
    echo "Installing and testing the $language packages" >&2
    "test_${language}_package" "file://$SCRATCH/repository"
  done
  "$PYTHON" tests/packages/compare.py build/metabenefit "$SCRATCH"/tables/*
  "$PYTHON" tests/packages/compare_files.py build/metabenefit "$SCRATCH"/tables/*
  "$PYTHON" tests/packages/word.py build/metabenefit
}
