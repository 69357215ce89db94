# shellcheck shell=bash
# The formatters and linters. Sourced by ./dev, in the project's root.

project_files() {
  local file
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

format_all() {
  need lint
  project_files '*.cpp' '*.hpp' | xargs clang-format -i
  need_conda python "${PYTHON_TOOLS[@]}"
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff format --quiet
}

lint_cpp() {
  project_files '*.cpp' '*.hpp' | xargs clang-format --dry-run --Werror
  configure build -DMETABENEFIT_TESTS=ON
  # Each instruction set compiles the same source, so checking one is enough.
  project_files 'src/*.cpp' 'cli/*.cpp' 'tests/*.cpp' 'validation/*.cpp' ':!tests/fuzz' |
    xargs -n 1 -P "$(nproc)" clang-tidy -p build --quiet --extra-arg=-DHWY_COMPILE_ONLY_STATIC \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics
  clang-tidy --quiet tests/fuzz/readers.cpp -- -std=c++20 -Iinclude -Icli -fno-caret-diagnostics
}

lint_shell() {
  project_files dev .ci/run '*.sh' | xargs shellcheck --external-sources
}

lint_r() {
  # shellcheck disable=SC2016 # The code is R's.
  project_files '*.R' | xargs Rscript -e '
    found <- lapply(commandArgs(TRUE), lintr::lint)
    for (lints in found) if (length(lints) > 0) print(lints)
    quit(status = as.integer(sum(lengths(found)) > 0))'
}

lint_python() {
  need_conda python "${PYTHON_TOOLS[@]}"
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff format --check --quiet
  project_files '*.py' '*.pyi' | xargs .tools/python/bin/ruff check --quiet
}

lint_all() {
  need build test lint
  local language
  for language in ${1:-shell r python cpp}; do
    echo "Linting $language"
    "lint_$language"
  done
}
