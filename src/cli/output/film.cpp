#include "film.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parisians/base/text.hpp"
#include "parisians/config/usage_error.hpp"

namespace parisians::cli {
namespace {

bool names_a_gif(const std::string& file) {
  const std::string ending = base::lower_case(std::filesystem::path(file).extension().string());
  if (ending != ".gif" && ending != ".mp4")
    throw config::UsageError(fmt::format("--out: {} must end in .mp4 or .gif.", file));
  return ending == ".gif";
}

}  // namespace

Film::Film(const std::string& file, std::pair<int, int> size, int fps)
    : name_(file), is_gif_(names_a_gif(file)), fps_(fps > 0 ? fps : (is_gif_ ? 12 : 30)), file_(file) {
  std::vector<std::string> arguments{"ffmpeg",
                                     "-loglevel",
                                     "error",
                                     "-y",
                                     "-f",
                                     "rawvideo",
                                     "-pixel_format",
                                     "bgr0",
                                     "-video_size",
                                     fmt::format("{}x{}", size.first, size.second),
                                     "-framerate",
                                     std::to_string(fps_),
                                     "-i",
                                     "-"};
  if (is_gif_) {
    // One palette and no dithering, so that the still map is stored once and only what moves is stored again.
    arguments.insert(
        arguments.end(),
        {"-filter_complex",
         "split[a][b];[a]palettegen=max_colors=160[p];[b][p]paletteuse=dither=none:diff_mode=rectangle", "-f", "gif"});
  } else {
    // Players need yuv420p, which needs an even width and height. Without the tags, they guess the colour matrix from
    // the picture's size.
    constexpr const char* kFilters =
        "crop=trunc(iw/2)*2:trunc(ih/2)*2,"
        "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,format=yuv420p,"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
    arguments.insert(arguments.end(), {"-vf", kFilters, "-crf", "19", "-movflags", "+faststart", "-f", "mp4"});
  }
  arguments.push_back("file:" + file_.draft().string());  // Or a colon in the name would be read as a protocol.
  try {
    ffmpeg_.emplace(arguments, true);
  } catch (const platform::SpawnError& error) {
    throw std::runtime_error(
        fmt::format("recording needs ffmpeg, which could not be started ({}). Install it with: sudo apt install ffmpeg",
                    error.what()));
  }
}

void Film::add(const paint::Image& frame) {
  if (!ffmpeg_ || !ffmpeg_->write(std::as_bytes(std::span(frame.pixels)))) fail();
}

void Film::finish() {
  if (!ffmpeg_ || !ffmpeg_->wait()) fail();
  file_.commit();
}

void Film::fail() const {
  throw std::runtime_error(fmt::format(
      "{}: ffmpeg could not write it, and says why above. Check the free space, or try a smaller --size.", name_));
}

}  // namespace parisians::cli
