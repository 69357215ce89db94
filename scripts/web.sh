# shellcheck shell=bash
# Builds, serves and tests the browser app. Sourced by ./dev, in the project's root.

install_node_modules() {
  command -v npm >/dev/null || install_packages npm
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
    (cd web && npm ci --silent --ignore-scripts >&2)
}

build_web() {
  need build
  need_emscripten
  install_node_modules
  local tools=$PWD/.tools/emscripten library
  [[ -e build-web/core.js ]] || echo "Building the core as WebAssembly takes a few minutes." >&2
  # The host's header-only libraries serve, but the rest of its /usr/include must stay hidden.
  mkdir -p build-web/include
  for library in boost eigen3/Eigen fmt nlohmann; do
    ln -sfn "/usr/include/$library" "build-web/include/${library#*/}"
  done
  PATH=$tools/bin:$PATH configure build-web --toolchain "$tools"/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake \
    -DMETABENEFIT_CLI=OFF -DMETABENEFIT_HIGHWAY=OFF -DMETABENEFIT_HEADERS="$PWD/build-web/include" \
    -DCMAKE_CXX_FLAGS="-msimd128 -fwasm-exceptions"
  PATH=$tools/bin:$PATH ninja -C build-web -j "$CORES" -k 0 --quiet >&2
  (cd web && npx vite build --logLevel warn)
}

serve_web() {
  build_web
  cd web && exec npx vite preview "$@"
}

test_web() {
  build_program
  build_web
  need browser
  node --test web/tests/app.test.js
}
