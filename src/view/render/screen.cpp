#include "parisians/view/render/screen.hpp"

#include <SDL.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <utility>
#include <vector>

#include "parisians/config/forms.hpp"
#include "parisians/view/render/image_codec.hpp"
#include "renderer_proof.hpp"

namespace parisians::view {
namespace {

namespace fs = std::filesystem;

/// Checks device files, not OpenGL: with no GPU, OpenGL would load llvmpipe, which is large and ten times slower.
bool has_gpu() {
  std::error_code error;
  return fs::exists("/dev/dri/renderD128", error) || fs::exists("/dev/nvidia0", error);
}

bool is_driver(std::string_view name) { return SDL_GetCurrentVideoDriver() == name; }

[[noreturn]] void no_display(const std::string& why) { throw NoDisplay(why); }

/// The renderers to try, best first. OpenGL ES is native on a Raspberry Pi, and the only choice on Raspberry Pi OS
/// Lite.
std::vector<std::string> renderer_names() {
  std::vector<std::string> names{"opengl", "opengles2"};
  if (is_driver("KMSDRM")) std::ranges::reverse(names);
  if (const char* asked = SDL_GetHint(SDL_HINT_RENDER_DRIVER))
    std::ranges::stable_partition(names, [&](const std::string& name) { return name == asked; });
  return names;
}

std::optional<int> renderer_index(const std::string& name) {
  for (int index = 0; index < SDL_GetNumRenderDrivers(); ++index) {
    if (SDL_RendererInfo info{}; SDL_GetRenderDriverInfo(index, &info) == 0 && info.name == name) return index;
  }
  return std::nullopt;
}

std::pair<int, int> window_size_of(const config::Settings& settings) {
  return config::parse_size(settings.view.size).value_or(std::pair(1280, 720));
}

}  // namespace

NoDisplay::NoDisplay(const std::string& reason)
    : std::runtime_error(fmt::format("there is no display to open a window on ({}). For a picture without one, use: "
                                     "parisians snapshot --out paris.png",
                                     reason)),
      why(reason) {}

Screen::Library::Library() {
  // Leave SDL's signal handlers on: they restore a console's keyboard after a crash, and do not replace our handlers.
  SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) no_display(SDL_GetError());
  // With no display, SDL falls back to a headless driver and still reports success.
  if ((is_driver("offscreen") || is_driver("dummy") || is_driver("evdev")) &&
      SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    SDL_Quit();
    no_display("no X11, Wayland or console display answered");
  }
}

Screen::Library::~Library() { SDL_Quit(); }

Screen::Screen(const config::Settings& settings) {
  const bool wants_gpu = settings.view.renderer == config::Renderer::gpu ||
                         (settings.view.renderer == config::Renderer::automatic && (has_gpu() || is_driver("KMSDRM")));
  // Only X11 has a native window framebuffer; with other drivers SDL must emulate it with a texture.
  if (is_driver("x11")) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  const bool is_console = is_driver("KMSDRM");
  const std::optional<std::string> proven = wants_gpu || is_console ? find_renderer(settings) : std::nullopt;
  if (proven && wants_gpu) {
    gpu_ = std::make_unique<GpuCanvas>(renderer_);
    if (SDL_RendererInfo info{}; SDL_GetRendererInfo(renderer_.get(), &info) == 0 && info.max_texture_width > 0)
      longest_texture_px_ = static_cast<float>(std::min(info.max_texture_width, info.max_texture_height));
  } else {
    // Left to choose, SDL would show the software canvas through a renderer that may draw nothing.
    if (is_console) SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, proven.value_or("opengles2").c_str());
    open_window(settings);
  }
  SDL_ShowWindow(window_.get());
  configure(settings);
  set_fullscreen(settings.view.fullscreen);
  SDL_StartTextInput();
  begin_frame();
}

/// Each renderer gets a new window, because a failed renderer can leave its GL context or pixel format behind.
void Screen::open_window(const config::Settings& settings) {
  renderer_.reset();
  window_.reset();
  SDL_GL_ResetAttributes();
  const auto [width, height] = window_size_of(settings);
  // Hidden until a renderer is chosen, so that a desktop sees one window and not one for each try.
  const uint32_t flags = SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (settings.view.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  SDL_Rect display{0, 0, width, height};
  if (settings.view.fullscreen) SDL_GetDisplayBounds(0, &display);
  SDL_Window* window =
      SDL_CreateWindow("Parisians", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, display.w, display.h, flags);
  if (window == nullptr) no_display(SDL_GetError());
  window_.reset(window, SDL_DestroyWindow);
  SDL_SetWindowMinimumSize(window, 64, 64);
}

std::optional<std::string> Screen::try_renderer(const std::string& name, const config::Settings& settings) {
  const std::optional<int> index = renderer_index(name);
  if (!index) return "is not in this build of SDL";
  open_window(settings);
  SDL_Renderer* renderer = SDL_CreateRenderer(window_.get(), *index, SDL_RENDERER_PRESENTVSYNC);
  if (renderer == nullptr) return fmt::format("did not start ({})", SDL_GetError());
  renderer_.reset(renderer, SDL_DestroyRenderer);
  if (!draws_correctly(renderer_, is_driver("KMSDRM"))) return "did not draw the test pattern";
  return std::nullopt;
}

std::optional<std::string> Screen::find_renderer(const config::Settings& settings) {
  std::vector<std::string> failures;
  for (const std::string& name : renderer_names()) {
    if (const auto failure = try_renderer(name, settings)) {
      failures.push_back(fmt::format("The {} renderer {}.", name, *failure));
      continue;
    }
    if (!failures.empty()) fault_ = fmt::format("{} The {} renderer draws instead.", fmt::join(failures, " "), name);
    return name;
  }
  fault_ = fmt::format(
      "{} The processor draws instead, which is slower. Install libgles2, libegl1 and libgl1-mesa-dri, and add this "
      "user to the group render.",
      fmt::join(failures, " "));
  return std::nullopt;
}

void Screen::configure(const config::Settings& settings) {
  cursor_ = settings.view.cursor;
  degrees_ = degrees_of(settings.view.rotate);
  const auto [width, height] = config::parse_size(settings.view.max_size).value_or(std::pair(1920, 1080));
  most_pixels_ = static_cast<float>(width) * static_cast<float>(height);
  set_fullscreen(is_fullscreen());
}

void Screen::resize(const config::Settings& settings) {
  const auto [width, height] = window_size_of(settings);
  if (!is_fullscreen()) SDL_SetWindowSize(window_.get(), width, height);
}

Canvas& Screen::begin_frame() {
  is_submitted_ = false;
  if (gpu_) {
    int width = 0;
    int height = 0;
    SDL_SetRenderTarget(renderer_.get(), nullptr);
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    lay_out({static_cast<float>(width), static_cast<float>(height)});
    if (target_.texture) SDL_SetRenderTarget(renderer_.get(), target_.texture.get());
    gpu_->resize(size_);
    SDL_RenderClear(renderer_.get());
    return *gpu_;
  }
  SDL_Surface* surface = SDL_GetWindowSurface(window_.get());
  if (surface == nullptr) no_display(SDL_GetError());
  if (surface->format->BytesPerPixel != 4 || surface->format->Rmask != 0xFF0000)
    no_display("it is not set to 24-bit colour");
  window_canvas_.attach(static_cast<uint32_t*>(surface->pixels), surface->w, surface->h,
                        static_cast<size_t>(surface->pitch) / 4);
  lay_out(window_canvas_.size());
  return is_direct() ? window_canvas_ : target_canvas_;
}

void Screen::lay_out(geo::Vec2 output_px) {
  output_px_ = output_px;
  float shrink = std::min(1.0F, std::sqrt(most_pixels_ / (output_px.x * output_px.y)));
  // Only a frame that is rotated or upscaled has to fit in a texture.
  if (shrink < 1 || degrees_ != 0) shrink = std::min(shrink, longest_texture_px_ / std::max(output_px.x, output_px.y));
  size_ = upright({std::max(2.0F, std::round(output_px.x * shrink)), std::max(2.0F, std::round(output_px.y * shrink))});
  if (is_direct()) target_ = {};
  if (is_direct() || target_.size() == size_) return;
  paint::Image& image = target_.image = {static_cast<int>(size_.x), static_cast<int>(size_.y)};
  if (gpu_) {
    SDL_Texture* texture = SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_TARGET,
                                             image.width, image.height);
    if (texture == nullptr) no_display(SDL_GetError());
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    target_.texture.reset(texture, SDL_DestroyTexture);
    return;
  }
  image.pixels.resize(static_cast<size_t>(image.width) * image.height);
  target_canvas_.attach(image.pixels.data(), image.width, image.height, static_cast<size_t>(image.width));
}

std::string Screen::cap_notice() const {
  const geo::Vec2 drawn = upright(size_);
  if (drawn == output_px_) return {};
  const bool is_texture_limit = std::max(drawn.x, drawn.y) >= longest_texture_px_;
  return fmt::format("the screen is {:.0f}x{:.0f}, and the picture is drawn at {:.0f}x{:.0f} and enlarged, because {}.",
                     output_px_.x, output_px_.y, drawn.x, drawn.y,
                     is_texture_limit ? "the GPU has no larger texture" : "view.max_size allows no more pixels");
}

void Screen::submit() {
  if (std::exchange(is_submitted_, true)) return;
  if (gpu_) {
    if (target_.texture) {
      const geo::Box to = geo::Box::around(output_px_ / 2, upright(output_px_) / 2);
      const SDL_FRect rect{to.min.x, to.min.y, to.size().x, to.size().y};
      SDL_SetRenderTarget(renderer_.get(), nullptr);
      SDL_RenderCopyExF(renderer_.get(), target_.texture.get(), nullptr, &rect, degrees_, nullptr, SDL_FLIP_NONE);
    }
    SDL_RenderFlush(renderer_.get());
  } else if (!is_direct()) {
    if (degrees_ != 0) turn(target_.image, degrees_, turned_.image);
    window_canvas_.draw_tile(degrees_ != 0 ? turned_ : target_, {{}, output_px_}, {{}, output_px_}, 1);
  }
}

void Screen::present() {
  submit();
  if (!gpu_) {
    SDL_UpdateWindowSurface(window_.get());
    return;
  }
  SDL_RenderPresent(renderer_.get());
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  // SDL gives whole hertz, so 59.94 may come as 59.
  refresh_period_s_ = 1.0 / ((mode.refresh_rate > 0 ? mode.refresh_rate : 60) + 1);
}

paint::Image Screen::capture() const {
  if (!gpu_ && !is_direct()) return target_.image;
  paint::Image image{static_cast<int>(size_.x), static_cast<int>(size_.y)};
  image.pixels.resize(static_cast<size_t>(image.width) * image.height);
  if (gpu_) {
    SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_ARGB8888, image.pixels.data(), image.width * 4);
  } else if (const SDL_Surface* surface = SDL_GetWindowSurface(window_.get())) {
    SDL_ConvertPixels(std::min(image.width, surface->w), std::min(image.height, surface->h), surface->format->format,
                      surface->pixels, surface->pitch, SDL_PIXELFORMAT_ARGB8888, image.pixels.data(), image.width * 4);
  }
  return image;
}

void Screen::close() { SDL_Quit(); }

void Screen::set_fullscreen(bool fullscreen) {
  SDL_SetWindowFullscreen(window_.get(), fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  SDL_ShowCursor(cursor_ == config::CursorMode::shown || (cursor_ == config::CursorMode::automatic && !fullscreen)
                     ? SDL_ENABLE
                     : SDL_DISABLE);
}

bool Screen::is_fullscreen() const { return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0; }

std::string Screen::describe() const {
  SDL_RendererInfo info{.name = "software"};
  if (renderer_) SDL_GetRendererInfo(renderer_.get(), &info);
  return fmt::format("{}, {}", SDL_GetCurrentVideoDriver(), info.name);
}

geo::Vec2 Screen::to_canvas(geo::Vec2 share) const {
  for (int turned = 0; turned < degrees_; turned += 90) share = {share.y, 1 - share.x};
  return {share.x * size_.x, share.y * size_.y};
}

geo::Vec2 Screen::window_size() const {
  int width = 1;
  int height = 1;
  SDL_GetWindowSize(window_.get(), &width, &height);
  return {static_cast<float>(width), static_cast<float>(height)};
}

}  // namespace parisians::view
