# shellcheck shell=bash
# Packages that bring their libraries with them. Sourced by ./dev, in the project's root.

linked_libraries() {
  ldd "$@" | grep -oP '\t(\S+ => )?\K/\S+' | sort -u
}

# For each of some files, Debian's notice of its licence, and the version whose source it publishes.
copy_licences() {
  local folder=$1 file package
  shift
  mkdir -p "$folder"
  for file in "$@"; do
    package=$(dpkg-query --search "*/${file##*/}" | grep -v -- -cross: | sed -n '1s/:.*//p')
    cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
    dpkg-query -W -f 'Debian source package ${source:Package} ${source:Version}\n' "$package"
  done | sort -u >"$folder/SOURCES.txt"
}

build_archive() {
  local name folder libraries fonts=(/usr/share/fonts/truetype/liberation*/LiberationSans-{Regular,Bold}.ttf)
  name=metabenefit-$(build/metabenefit --version | grep -oP '\d+\.\d+\.\d+')-linux-$(uname -m)
  folder=$SCRATCH/$name
  # The program loads librsvg only when it needs it.
  local renderer
  renderer=$(pkg-config --variable=libdir librsvg-2.0)/librsvg-2.so.2
  mapfile -t libraries < <(echo "$renderer" && linked_libraries build/metabenefit "$renderer")
  mkdir -p "$folder"/{lib,fonts}
  cp --dereference "${libraries[@]}" "$folder/lib"
  strip -o "$folder/lib/metabenefit" build/metabenefit
  cp --force "${fonts[@]}" packaging/archive/fonts.conf "$folder/fonts"
  cp -r packaging/archive/metabenefit LICENSE README.md docs examples "$folder"
  copy_licences "$folder/licences" "${libraries[@]}" "${fonts[0]}"
  cp -r --dereference /usr/share/common-licenses "$folder/licences"
  tar --create --gzip --file "$SCRATCH/out/$name.tar.gz" --directory "$SCRATCH" "$name"
}

# The standard counts on Expat, but small images of Linux lack it.
bundle_expat() {
  local module=("$1"/metabenefit/_core*.so) patchelf=${PYTHON%/*}/patchelf library name
  library=$(linked_libraries "${module[0]}" | grep /libexpat)
  name=libexpat-$(sha256sum "$library" | cut -c 1-8).so.1
  "$patchelf" --set-soname "$name" --output "$1/metabenefit.libs/$name" "$library"
  "$patchelf" --replace-needed libexpat.so.1 "$name" "${module[0]}"
}

# Copies into the wheel each library that the manylinux standard does not promise.
bundle_wheel() {
  local bundled
  PATH=${PYTHON%/*}:$PATH quietly "$PYTHON" -m auditwheel repair --wheel-dir "$SCRATCH/repaired" "$1"
  rm "$1"
  quietly "$PYTHON" -m wheel unpack --dest "$SCRATCH/unpacked" "$SCRATCH"/repaired/*.whl
  bundle_expat "$SCRATCH"/unpacked/*
  mapfile -t bundled < <(find "$SCRATCH"/unpacked/*/metabenefit.libs -type f | sed -E 's/-[0-9a-f]{8}\.so/.so/')
  copy_licences "$(echo "$SCRATCH"/unpacked/*/*.dist-info)/licenses/bundled" "${bundled[@]}"
  quietly "$PYTHON" -m wheel pack --dest-dir "$SCRATCH/out" "$SCRATCH"/unpacked/*
}

build_conda_package() {
  need_conda rattler rattler-build
  .tools/rattler/bin/rattler-build build --recipe packaging/conda --channel conda-forge \
    --output-dir build-conda --package-format conda:3
  mkdir -p dist
  cp build-conda/*/metabenefit-*.conda dist/
}
