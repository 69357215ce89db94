#include "writers/render.hpp"

#include <cairo-pdf.h>
#include <dlfcn.h>
#include <librsvg/rsvg.h>
#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>

#include "metabenefit/error.hpp"

namespace metabenefit::cli {
namespace {

// Loading librsvg and the forty libraries behind it takes longer than most analyses, so it is
// loaded only when a figure needs it.
void* library() {
  static void* const kHandle = dlopen(METABENEFIT_RSVG_LIBRARY, RTLD_LAZY);
  if (kHandle == nullptr)
    throw InputError("PDF, PNG and Word files need librsvg; install it, or ask for SVG or HTML");
  return kHandle;
}

#define LOADED(function) reinterpret_cast<decltype(&(function))>(dlsym(library(), #function))

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

cairo_status_t to_stream(void* stream, const unsigned char* bytes, unsigned length) {
  static_cast<std::ostream*>(stream)->write(reinterpret_cast<const char*>(bytes), length);
  return CAIRO_STATUS_SUCCESS;
}

class Picture {
 public:
  explicit Picture(const std::string& svg)
      : handle_(LOADED(rsvg_handle_new_from_data)(reinterpret_cast<const guint8*>(svg.data()),
                                                  svg.size(), nullptr),
                LOADED(g_object_unref)) {
    if (!handle_ ||
        LOADED(rsvg_handle_get_intrinsic_size_in_pixels)(handle_.get(), &width, &height) == 0)
      throw failure();
  }

  void paint(const Surface& surface, double scale) const {
    const std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context(
        LOADED(cairo_create)(surface.get()), LOADED(cairo_destroy));
    const RsvgRectangle area{0, 0, scale * width, scale * height};
    if (LOADED(rsvg_handle_render_document)(handle_.get(), context.get(), &area, nullptr) == 0)
      throw failure();
  }

  static std::runtime_error failure() {
    return std::runtime_error("a figure could not be drawn as PDF or PNG");
  }

  double width = 0;
  double height = 0;

 private:
  std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> handle_;
};

// Cairo's own writer tries every filter and packs hard, which takes far longer than the drawing.
void encode_png(const Surface& surface, std::ostream& out) {
  cairo_surface_t* drawn = surface.get();
  LOADED(cairo_surface_flush)(drawn);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(LOADED(cairo_image_surface_get_width)(drawn)),
                  .height = static_cast<png_uint_32>(LOADED(cairo_image_surface_get_height)(drawn)),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  unsigned char* const pixels = LOADED(cairo_image_surface_get_data)(drawn);
  if (pixels == nullptr) throw Picture::failure();
  // From cairo's words, which have no gaps between rows, to three bytes each, in place.
  const std::size_t count = std::size_t{image.width} * image.height;
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t word = 0;
    std::memcpy(&word, pixels + 4 * i, sizeof word);
    for (unsigned k = 0; k < 3; ++k)
      pixels[3 * i + k] = static_cast<unsigned char>(word >> (16 - 8 * k));
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const std::unique_ptr<char[]> file(new char[size]);
  if (LOADED(png_image_write_to_memory)(&image, file.get(), &size, 0, pixels, 0, nullptr) == 0)
    throw Picture::failure();
  out.write(file.get(), static_cast<std::streamsize>(size));
}

}  // namespace

void require_renderer() { library(); }

void write_pdf(const std::string& svg, std::ostream& out) {
  constexpr double kPointsPerPixel = 0.75;
  const Picture drawing(svg);
  const Surface surface(
      LOADED(cairo_pdf_surface_create_for_stream)(to_stream, &out, kPointsPerPixel * drawing.width,
                                                  kPointsPerPixel * drawing.height),
      LOADED(cairo_surface_destroy));
  drawing.paint(surface, kPointsPerPixel);
  LOADED(cairo_surface_finish)(surface.get());
  if (LOADED(cairo_surface_status)(surface.get()) != CAIRO_STATUS_SUCCESS) throw Picture::failure();
}

void write_png(const std::string& svg, std::ostream& out, int width) {
  constexpr double kMostPixels = 25e6;
  constexpr double kLongestSide = 32'000;
  const Picture drawing(svg);
  const double scale = std::min({width > 0 ? (width + 0.01) / drawing.width : 300.0 / 96,
                                 std::sqrt(kMostPixels / (drawing.width * drawing.height)),
                                 kLongestSide / drawing.height});
  const Surface surface(LOADED(cairo_image_surface_create)(
                            CAIRO_FORMAT_RGB24, static_cast<int>(scale * drawing.width),
                            static_cast<int>(scale * drawing.height)),
                        LOADED(cairo_surface_destroy));
  drawing.paint(surface, scale);
  encode_png(surface, out);
}

}  // namespace metabenefit::cli
