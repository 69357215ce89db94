#include "writers/render.hpp"

#include <cairo-pdf.h>
#include <dlfcn.h>
#include <librsvg/rsvg.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>

#include "metabenefit/error.hpp"
#include "writers/deflate.hpp"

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

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24U), static_cast<char>(value >> 16U),
          static_cast<char>(value >> 8U), static_cast<char>(value)};
}

void write_chunk(std::string_view type, std::string_view content, std::ostream& out) {
  out << big_endian(content.size()) << type << content << big_endian(crc_of(content, crc_of(type)));
}

// Cairo's writer and libpng's pack with zlib, which takes longer than the drawing.
void encode_png(const Surface& surface, std::ostream& out) {
  cairo_surface_t* drawn = surface.get();
  LOADED(cairo_surface_flush)(drawn);
  const auto width = static_cast<std::size_t>(LOADED(cairo_image_surface_get_width)(drawn));
  const auto height = static_cast<std::size_t>(LOADED(cairo_image_surface_get_height)(drawn));
  const unsigned char* pixels = LOADED(cairo_image_surface_get_data)(drawn);
  if (pixels == nullptr) throw Picture::failure();
  constexpr std::string_view kEightBitColour("\x08\x02\0\0\0", 5);
  out << "\x89PNG\r\n\x1a\n";
  write_chunk("IHDR", big_endian(width) + big_endian(height) + std::string(kEightBitColour), out);
  Deflater deflater(Deflater::Wrapping::zlib, [&](std::string_view packed) {
    if (!packed.empty()) write_chunk("IDAT", packed, out);
  });
  // A row starts with 0 for no filter. Cairo has a word for each pixel, with no gaps between rows.
  std::string row(1 + 3 * width, '\0');
  for (std::size_t y = 0; y < height; ++y) {
    char* colours = &row[1];
    for (std::size_t x = 0; x < width; ++x, pixels += 4, colours += 3) {
      std::uint32_t word = 0;
      std::memcpy(&word, pixels, sizeof word);
      colours[0] = static_cast<char>(word >> 16U);
      colours[1] = static_cast<char>(word >> 8U);
      colours[2] = static_cast<char>(word);
    }
    deflater.add(row, y + 1 == height);
  }
  write_chunk("IEND", {}, out);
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
