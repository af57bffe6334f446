#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "parisians/config/settings.hpp"
#include "parisians/view/render/canvas.hpp"

struct SDL_Window;

namespace parisians::view {

/// Thrown when no usable window can be opened. `why` is the bare reason, without the advice in `what()`.
struct NoDisplay : std::runtime_error {
  explicit NoDisplay(const std::string& reason);

  std::string why;
};

/// Owns the SDL window and renderer, and provides each frame's Canvas, rotated and scaled to fill the window.
class Screen {
 public:
  /// Uses the first renderer that draws a test pattern correctly. Throws NoDisplay if there is no real display.
  explicit Screen(const config::Settings& settings);

  /// Applies the settings that can change at run time: `view.rotate`, `view.max_size` and `view.cursor`.
  void configure(const config::Settings& settings);

  /// The canvas for this frame. Draw on it upright: `submit` applies the rotation. `view.max_size` caps its pixel
  /// count.
  Canvas& begin_frame();
  /// Hands the frame to the driver, so that all that is left for `present` is to show it.
  void submit();
  void present();
  /// What has been drawn since `begin_frame`, before it is submitted.
  [[nodiscard]] paint::Image capture() const;
  /// Releases the display, and restores a console's keyboard. For exits that do not run destructors.
  static void close();

  void set_fullscreen(bool fullscreen);
  [[nodiscard]] bool is_fullscreen() const;
  /// Gives the window the size that the settings name.
  void resize(const config::Settings& settings);
  /// The shortest time between two frames, if `present` waits for the display; otherwise 0.
  [[nodiscard]] double refresh_period_s() const { return refresh_period_s_; }
  /// The video driver and the renderer, such as "KMSDRM, opengles2".
  [[nodiscard]] std::string describe() const;
  /// A message naming the renderers that failed and the fallback in use. Empty if the first choice worked.
  [[nodiscard]] const std::string& fault() const { return fault_; }
  /// A message saying why the canvas has fewer pixels than the screen. Empty at full resolution.
  [[nodiscard]] std::string cap_notice() const;

  /// Converts normalised window coordinates (0 to 1 on each axis) to canvas pixels, undoing the rotation.
  [[nodiscard]] geo::Vec2 to_canvas(geo::Vec2 share) const;
  /// The window's size in the units that the mouse reports.
  [[nodiscard]] geo::Vec2 window_size() const;

 private:
  /// RAII guard for SDL_Init and SDL_Quit.
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };

  void open_window(const config::Settings& settings);
  /// Opens a window with the renderer `name` and tests it. Returns the failure, or nullopt with both left open.
  std::optional<std::string> try_renderer(const std::string& name, const config::Settings& settings);
  /// Tries each renderer in turn. Returns the name of the first that works, which is left open.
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
  Texture target_;  ///< The offscreen render target, used when the frame must be rotated or upscaled.
  SoftwareCanvas target_canvas_;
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
