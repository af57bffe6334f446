#include "download.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstring>

#include "output/progress.hpp"
#include "parisians/base/random.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/city/city.hpp"
#include "parisians/city/section.hpp"
#include "parisians/config/usage_error.hpp"
#include "parisians/net/download/overpass.hpp"
#include "parisians/net/download/part_file.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/descriptor.hpp"
#include "parisians/platform/folders.hpp"
#include "parisians/platform/log.hpp"
#include "parisians/platform/signals.hpp"
#include "replies.hpp"

namespace parisians::cli {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kMb = 1'000'000;
constexpr double kLongestWaitS = 600;

struct Order {
  std::string url;
  std::string setting;  ///< The key of the setting that holds `url`, for error messages.
  std::string query;
  fs::path file;
  uint64_t likely_bytes = 0;
  std::string cure;
};

/// Locks the downloads folder, so that two bakes neither share a part file nor query a server at the same time.
platform::Descriptor lock_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  platform::Descriptor lock(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || access(folder.c_str(), W_OK) != 0) {
    throw std::runtime_error(fmt::format("{}: cannot keep downloads there ({}). Set PARISIANS_HOME to another folder.",
                                         folder.string(), error ? error.message() : std::strerror(errno)));
  }
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw std::runtime_error(fmt::format("{}: another bake is downloading. Wait for it to end.", folder.string()));
  return lock;
}

void wait_s(double seconds) {
  for (const double end_s = platform::uptime_s() + seconds; platform::uptime_s() < end_s; platform::stop_if_requested())
    platform::sleep_until(std::min(end_s, platform::uptime_s() + 0.1));
}

class Download {
 public:
  Download(const Order& order, const config::Settings& settings, std::string host)
      : order_(order), settings_(settings), host_(std::move(host)), part_(order.file, order.query.empty()) {}

  void run() {
    const uint64_t likely_bytes = part_.total_bytes().value_or(std::min(order_.likely_bytes, largest_bytes()));
    city::need_disk(order_.file.parent_path(), likely_bytes - part_.bytes());
    uint64_t furthest = part_.bytes();
    int64_t failures = 0;
    while (const std::optional<Setback> setback = attempt()) {
      if (!part_.can_resume()) part_.discard();
      // Progress resets the failure count, so a poor connection that keeps advancing gets any number of tries.
      failures = part_.bytes() > furthest ? 1 : failures + 1;
      furthest = std::max(furthest, part_.bytes());
      if (setback->kind == Setback::Kind::lasting || failures >= settings_.download.tries) give_up(*setback);
      const double doubled_s = settings_.download.wait_s * std::exp2(static_cast<double>(failures - 1));
      const double least_s = setback->kind == Setback::Kind::busy ? settings_.download.busy_wait_s : 0;
      const double pause_s = std::min(std::max({doubled_s, least_s, setback->retry_after_s}), kLongestWaitS);
      platform::say(fmt::format("{}: {}. Trying again in {:g} s.", host_, setback->why, pause_s));
      wait_s(pause_s);
    }
    platform::say(fmt::format("downloaded {:.1f} MB to {}.", megabytes(part_.bytes()), order_.file.string()));
    part_.keep();
  }

 private:
  static double megabytes(uint64_t bytes) { return static_cast<double>(bytes) / kMb; }
  [[nodiscard]] uint64_t largest_bytes() const { return static_cast<uint64_t>(settings_.download.largest_mb) * kMb; }

  [[noreturn]] void give_up(const Setback& setback) const {
    throw std::runtime_error(fmt::format("the download from {} failed: {}. {} The address is the setting {}.", host_,
                                         setback.why, part_.can_resume() ? "Run it again to resume." : order_.cure,
                                         order_.setting));
  }

  std::optional<Setback> attempt() {
    // The stages name the server, which a phone may not learn.
    ProgressBar bar(N_("Fetching the map from OpenStreetMap"));
    if (part_.bytes() != part_.total_bytes()) {
      if (auto setback = transfer(bar)) return setback;
    }
    bar.show("Checking the download", 0.99);
    std::optional<Setback> fault = fault_in(part_.path());
    if (fault) part_.discard();
    return fault;
  }

  std::optional<Setback> transfer(ProgressBar& bar) {
    if (part_.bytes() > 0) platform::say(fmt::format("resuming after {:.1f} MB.", megabytes(part_.bytes())));
    bar.show("Asking " + host_, 0);
    std::optional<bool> is_map;
    std::string page;
    const auto take = [&](const net::http::Head& head, std::string_view bytes) {
      if (!is_map) is_map = admit(head, bytes);
      if (!*is_map) {
        // No real error page is over 1 MB, and an endless one would hang the download.
        if (page.append(bytes).size() > kMb) throw setback_of(head.status, page);
        return;
      }
      refuse_if_too_large(part_.bytes() + bytes.size());
      part_.append(bytes);
      show_progress(bar);
    };
    net::http::Outcome outcome;
    try {
      outcome = net::http::send({order_.url, order_.query, part_.bytes(), part_.version(), settings_.download.stall_s},
                                take, platform::stop_if_requested);
    } catch (const Setback& setback) {
      return setback;
    }
    part_.close();
    if (outcome.head.status == 416) return restart();
    if (!outcome.fault.empty() && outcome.head.status < 400)
      return Setback{gist_of(outcome.fault), outcome.hopeless ? Setback::Kind::lasting : Setback::Kind::passing};
    if (is_map.value_or(false)) {
      const bool is_short = part_.bytes() < part_.total_bytes().value_or(0);
      return is_short ? std::optional(Setback{"it stopped before the end"}) : std::nullopt;
    }
    if (page.empty() && outcome.head.status / 100 == 2) return Setback{"it sent nothing"};
    Setback setback = setback_of(outcome.head.status, page);
    setback.retry_after_s = outcome.head.retry_after_s;
    return setback;
  }

  /// Whether a reply is map data; if so, prepares `part_` for it. This is decided before any of the body is written, so
  /// an error page never corrupts the partial download.
  bool admit(const net::http::Head& head, std::string_view start) {
    if (head.status != 206 && (head.status != 200 || head.is_html || looks_like_html(start))) return false;
    if (head.status == 206 && !part_.is_continued_by(head)) throw restart();
    if (head.status == 200) part_.start_again(head);
    if (head.total_bytes) {
      refuse_if_too_large(*head.total_bytes);
      city::need_disk(order_.file.parent_path(), *head.total_bytes - part_.bytes());
    }
    return true;
  }

  Setback restart() {
    part_.discard();
    return {"it cannot go on from what was fetched"};
  }

  void refuse_if_too_large(uint64_t bytes) {
    if (bytes <= largest_bytes()) return;
    part_.discard();
    throw std::runtime_error(
        fmt::format("the download from {} is over {} MB. Ask for less, or raise download.largest_mb.", host_,
                    settings_.download.largest_mb));
  }

  /// When standard error is not a terminal each new label prints a line, so the label then changes only a few times.
  void show_progress(ProgressBar& bar) const {
    const uint64_t bytes = part_.bytes();
    if (const uint64_t total = part_.total_bytes().value_or(0); total > 0) {
      const std::string fifths = on_terminal_ ? "" : fmt::format(", {}%", bytes * 5 / total * 20);
      bar.show(fmt::format("Downloading {:.1f} MB{}", megabytes(total), fifths), megabytes(bytes) / megabytes(total));
    } else {
      bar.show(fmt::format("Downloading, {} MB so far", on_terminal_ ? bytes / kMb : std::bit_floor(bytes / kMb)),
               megabytes(bytes) / megabytes(bytes + order_.likely_bytes / 4));
    }
  }

  const Order& order_;
  const config::Settings& settings_;
  std::string host_;
  net::PartFile part_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
};

fs::path fetch(const Order& order, const config::Settings& settings) {
  std::error_code error;
  if (fs::exists(order.file, error)) {
    platform::say(
        fmt::format("using {}, which was downloaded before. Delete it to fetch a newer map.", order.file.string()));
    return order.file;
  }
  const std::string host = net::http::host_of(order.url);
  if (host.empty()) throw config::UsageError(fmt::format("{} must be an http:// or https:// address.", order.setting));
  const platform::Descriptor lock = lock_folder(order.file.parent_path());
  Download(order, settings, host).run();
  return order.file;
}

/// The cache path of a download. Its name has a hash of the URL or query, so each request gets its own file.
fs::path kept_file(std::string_view kind, const std::string& asked, std::string_view ending) {
  return platform::Folders::find().downloads() / fmt::format("{}-{:016x}{}", kind, base::hash_text(asked), ending);
}

}  // namespace

fs::path download_extract(const config::Settings& settings) {
  return fetch({.url = settings.download.extract_url,
                .setting = "download.extract_url",
                .file = kept_file("extract", settings.download.extract_url, ".osm.pbf"),
                .likely_bytes = 400 * kMb,
                .cure = "Try later, or fetch the file yourself and bake it with --place paris."},
               settings);
}

fs::path download_disc(const config::Settings& settings, geo::LatLon centre, float radius_m) {
  constexpr double kDenseBytesPerM2 = 8;
  const std::string query = net::overpass_query(centre, radius_m);
  return fetch({.url = settings.download.overpass_url,
                .setting = "download.overpass_url",
                .query = query,
                .file = kept_file("overpass", query, ".osm"),
                .likely_bytes = static_cast<uint64_t>(kDenseBytesPerM2 * 4 * radius_m * radius_m),
                .cure = "Try later, with a smaller --radius, or on another server."},
               settings);
}

}  // namespace parisians::cli
