#include "parisians/paint/sprites/qr_code.hpp"

#include <qrencode.h>

#include <memory>

namespace parisians::paint {

std::vector<std::string> qr_rows(const std::string& text) {
  const std::unique_ptr<QRcode, void (*)(QRcode*)> code(QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M),
                                                        QRcode_free);
  const auto side = static_cast<size_t>(code ? code->width : 0);
  std::vector<std::string> rows(side);
  for (size_t i = 0; i < side * side; ++i) rows[i / side] += (code->data[i] & 1U) != 0 ? '1' : '0';
  return rows;
}

Image draw_qr_code(const std::string& text, float side_px) {
  constexpr size_t kQuietModules = 4;
  constexpr uint32_t kPaperArgb = 0xFFFBF4E2;
  constexpr uint32_t kInkArgb = 0xFF24180F;
  const std::vector<std::string> rows = qr_rows(text);
  const size_t modules = rows.size() + 2 * kQuietModules;
  const size_t module_px = std::max<size_t>(1, static_cast<size_t>(side_px) / modules);
  const size_t side = modules * module_px;
  Image image{static_cast<int>(side), static_cast<int>(side), std::vector<uint32_t>(side * side, kPaperArgb)};
  for (size_t i = 0; i < image.pixels.size(); ++i) {
    const size_t row = i / side / module_px - kQuietModules;
    const size_t column = i % side / module_px - kQuietModules;
    if (row < rows.size() && column < rows.size() && rows[row][column] == '1') image.pixels[i] = kInkArgb;
  }
  return image;
}

}  // namespace parisians::paint
