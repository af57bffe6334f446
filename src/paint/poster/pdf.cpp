#include "parisians/paint/poster/pdf.hpp"

#include <cairo-pdf.h>

#include <stdexcept>

#include "raster/pen.hpp"

namespace parisians::paint {

std::string pdf_of(Image& page, std::string_view jpeg, geo::Vec2 size_in, const std::string& title) {
  constexpr double kPointsPerIn = 72;
  std::string bytes;
  const auto append = [](void* sink, const uint8_t* data, unsigned length) {
    static_cast<std::string*>(sink)->append(reinterpret_cast<const char*>(data), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const Pen on_page(page);
  cairo_surface_t* picture = cairo_get_target(on_page.context());
  cairo_surface_set_mime_data(picture, CAIRO_MIME_TYPE_JPEG, reinterpret_cast<const uint8_t*>(jpeg.data()), jpeg.size(),
                              nullptr, nullptr);
  const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> pdf(
      cairo_pdf_surface_create_for_stream(append, &bytes, size_in.x * kPointsPerIn, size_in.y * kPointsPerIn),
      cairo_surface_destroy);
  // Newer cairos default to a later version, which a page of one picture does not need and older printers do not read.
  cairo_pdf_surface_restrict_to_version(pdf.get(), CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
  cairo_pdf_surface_set_metadata(pdf.get(), CAIRO_PDF_METADATA_CREATOR, "Parisians");
  cairo_t* context = cairo_create(pdf.get());
  cairo_scale(context, size_in.x * kPointsPerIn / page.width, size_in.y * kPointsPerIn / page.height);
  cairo_set_source_surface(context, picture, 0, 0);
  cairo_paint(context);
  cairo_destroy(context);
  cairo_surface_finish(pdf.get());
  if (const cairo_status_t status = cairo_surface_status(pdf.get()); status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cannot make the PDF (") + cairo_status_to_string(status) +
                             "). Try a lower --dpi.");
  return bytes;
}

}  // namespace parisians::paint
