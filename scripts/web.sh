# shellcheck shell=bash
# Builds, serves and tests the browser app. Sourced by ./dev, in the project's root.

# Emscripten brings its own Node.js, which is new enough for Vite where Debian 12's is not.
with_web_tools() {
  PATH=$PWD/.tools/emscripten/bin:$PATH "$@"
}

in_web() {
  with_web_tools env --chdir web "$@"
}

install_node_modules() {
  need_emscripten
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
    in_web npm ci --silent --ignore-scripts >&2
}

build_web() {
  need build
  install_node_modules
  need_web_highway
  local tools=$PWD/.tools/emscripten
  [[ -e build-web/core.js ]] || echo "Building the core as WebAssembly takes a few minutes." >&2
  link_headers build-web/include "$PWD/.tools/highway/include/hwy"
  with_web_tools configure build-web --toolchain "$tools"/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake \
    -DMETABENEFIT_CLI=OFF -DMETABENEFIT_HIGHWAY=ON -DMETABENEFIT_HEADERS="$PWD/build-web/include" \
    -DCMAKE_CXX_FLAGS="-msimd128 -fwasm-exceptions"
  with_web_tools ninja -C build-web -j "$CORES" -k 0 --quiet >&2
  in_web npx vite build --logLevel warn
}

serve_web() {
  build_web
  in_web npx vite preview "$@"
}

test_web() {
  build_program
  build_web
  need browser
  in_web node --test --test-concurrency "$CORES" "tests/*.test.js"
}
