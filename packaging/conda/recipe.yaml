# The program, the C++ library and the Python package. `./dev package conda` builds it.
package:
  name: metabenefit
  version: 0.2.0

source:
  path: ../..

build:
  number: 0
  script:
    # With the same units, the second build finds the core in the cache.
    - export CCACHE_DIR=$SRC_DIR/ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_GENERATOR=Ninja
    - export CMAKE_BUILD_PARALLEL_LEVEL=$CPU_COUNT CCACHE_NOHASHDIR=1 CCACHE_BASEDIR=$SRC_DIR
    - cmake $CMAKE_ARGS -B build-conda -DCMAKE_INSTALL_PREFIX=$PREFIX -DMETABENEFIT_LARGE_UNITS=ON
    - cmake --build build-conda --target install
    - $PYTHON -m pip install . --no-deps --no-build-isolation

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - ccache
    - cmake
    - ninja
    - pkg-config
  host:
    - python
    - pip
    - nanobind
    - scikit-build-core
    - cli11 2.*
    - eigen 5.*
    - expat
    - fmt 12.*
    - icu
    - isa-l
    - libboost-headers
    - libhwy 1.*
    - libmd
    - librsvg
    - libzip
    - nlohmann_json 3.*
    - readstat
    # What librsvg's pkg-config file asks for.
    - glib
    - liblzma-devel
    - libxml2-devel
    - xorg-xorgproto
    - zlib
  run:
    - python
    - libmd
    - matplotlib-base >=3.7
    - numpy
    - pandas >=2.1
    - readstat

tests:
  - files:
      source:
        - examples/fever.csv
    script:
      - metabenefit report examples/fever.csv -o report.docx
      - python -c "import metabenefit; print(metabenefit.benefit('examples/fever.csv'))"

about:
  summary: Net-benefit and tailored meta-analysis of diagnostic tests and risk models
  license: MIT
  license_file: LICENSE
