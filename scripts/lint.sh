# shellcheck shell=bash
# The formatters and linters. Sourced by ./dev, in the project's root.

project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -f $file && ! -L $file ]] || echo "$file"
  done
}

format_all() {
  need lint
  project_files '*.cpp' '*.hpp' '*.h' | xargs clang-format -i
  need_python
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff format --quiet
  build_program
  "$PYTHON" scripts/r_commands.py build/metabenefit
  install_node_modules
  in_web npx prettier --write --log-level warn . "../src/**/*.css"
}

lint_layers() {
  need_python
  "$PYTHON" scripts/layers.py
}

lint_cpp() {
  project_files '*.cpp' '*.hpp' '*.h' | xargs clang-format --dry-run --Werror
  configure build-lint -DMETABENEFIT_TESTS=ON -DMETABENEFIT_LARGE_UNITS=ON
  # Each instruction set compiles the same source, so checking one is enough.
  local flags=(-DHWY_COMPILE_ONLY_STATIC -Wno-unknown-warning-option -Qunused-arguments
    -fno-caret-diagnostics) log
  log=$(run-clang-tidy -p build-lint -j "$CORES" -quiet "${flags[@]/#/-extra-arg=}" 2>&1) ||
    { grep -v '^clang-tidy' <<<"$log" && return 1; }
  lint_cpp_fronts
}

# The sources that the main build leaves out.
lint_cpp_fronts() {
  need package
  need_python
  local r_includes nanobind
  r_includes=$(Rscript -e 'cat(paste0("-isystem", c(R.home("include"), system.file("include", package = "cpp11"))))')
  nanobind=$("$PYTHON" -m nanobind --include_dir)
  # shellcheck disable=SC2086 # Two flags.
  project_files 'tests/fuzz/*.cpp' 'examples/*.cpp' 'bindings/*.cpp' 'web/*.cpp' |
    xargs -P "$CORES" -I {} clang-tidy --quiet {} -- -std=c++20 -fno-caret-diagnostics -Iinclude \
      -Icli -Isrc -Itests $r_includes -isystem "$nanobind" -isystem .tools/python/include/python3.11
}

lint_shell() {
  project_files dev .ci/run '*.sh' bindings/r/{configure,configure.win,cleanup} packaging/archive/metabenefit | xargs shellcheck --external-sources
}

lint_r() {
  need_python
  build_program
  "$PYTHON" scripts/r_commands.py build/metabenefit --check
  # shellcheck disable=SC2016 # The code is R's.
  project_files '*.R' | xargs Rscript -e '
    found <- lapply(commandArgs(TRUE), lintr::lint)
    for (lints in found) if (length(lints) > 0) print(lints)
    quit(status = as.integer(sum(lengths(found)) > 0))'
}

lint_python() {
  need_python
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff format --check --quiet
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff check --quiet
  .tools/python/bin/mypy --no-error-summary
}

lint_web() {
  install_node_modules
  in_web npx prettier --check --log-level warn . "../src/**/*.css"
  in_web npx eslint .
  in_web npx tsc
}

lint_all() {
  need build test lint
  local language
  for language in ${1:-layers shell r python web cpp}; do
    echo "Linting $language"
    "lint_$language"
  done
}
