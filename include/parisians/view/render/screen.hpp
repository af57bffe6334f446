#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "parisians/config/settings.hpp"
#include "parisians/view/render/canvas.hpp"

struct SDL_Window;

namespace parisians::view {

struct NoDisplay : std::runtime_error {
  explicit NoDisplay(const std::string& reason);

  std::string why;
};

/// The window, and the canvas that fills it.
class Screen {
 public:
  /// Takes the first renderer that draws a test pattern correctly. Throws NoDisplay if nobody could see the window.
  explicit Screen(const config::Settings& settings);

  /// Takes up the settings that can change while it is open: the rotation, the greatest size and the cursor.
  void configure(const config::Settings& settings);

  /// The canvas for this frame. It is upright, and no larger than the settings allow.
  Canvas& begin_frame();
  /// Hands the frame to the driver, so that all that is left for `present` is to show it.
  void submit();
  void present();
  /// What has been drawn since `begin_frame`, before it is submitted.
  [[nodiscard]] paint::Image capture() const;
  /// Gives the display back, and a console its keyboard, for a program that ends without unwinding.
  static void close();

  void set_fullscreen(bool fullscreen);
  [[nodiscard]] bool is_fullscreen() const;
  /// Gives the window the size that the settings name.
  void resize(const config::Settings& settings);
  /// The shortest time between two frames, if `present` waits for the display; otherwise 0.
  [[nodiscard]] double refresh_period_s() const { return refresh_period_s_; }
  /// The video driver and the renderer, such as "KMSDRM, opengles2".
  [[nodiscard]] std::string describe() const;
  /// Which renderers failed, and what draws in their place. Empty if the first was good.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// Why the canvas has fewer pixels than the screen. Empty if it has as many.
  [[nodiscard]] std::string cap_notice() const;

  /// A point of the window, from 0 to 1 across and down, on the canvas.
  [[nodiscard]] geo::Vec2 to_canvas(geo::Vec2 share) const;
  /// The window's size in the units that the mouse reports.
  [[nodiscard]] geo::Vec2 window_size() const;

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };

  void open_window(const config::Settings& settings);
  /// Returns why the renderer cannot be used, or else leaves it open, with its window.
  std::optional<std::string> try_renderer(const std::string& name, const config::Settings& settings);
  /// Returns the name of the renderer that is left open, if any.
  std::optional<std::string> find_renderer(const config::Settings& settings);
  void lay_out(geo::Vec2 output_px);
  [[nodiscard]] geo::Vec2 upright(geo::Vec2 size) const {
    return degrees_ % 180 == 0 ? size : geo::Vec2{size.y, size.x};
  }
  [[nodiscard]] bool is_direct() const { return degrees_ == 0 && size_ == output_px_; }

  Library library_;
  std::shared_ptr<SDL_Window> window_;
  std::shared_ptr<SDL_Renderer> renderer_;
  std::unique_ptr<GpuCanvas> gpu_;
  SoftwareCanvas window_canvas_;
  Texture sheet_;  ///< Drawn on in place of the window, when the picture must be turned or enlarged.
  SoftwareCanvas sheet_canvas_;
  Texture turned_;
  config::CursorMode cursor_{};
  int degrees_ = 0;
  std::string fault_;
  float most_pixels_ = 0;
  float longest_texture_px_ = std::numeric_limits<float>::infinity();
  double refresh_period_s_ = 0;
  bool is_submitted_ = false;
  geo::Vec2 output_px_;
  geo::Vec2 size_;
};

}  // namespace parisians::view
