// Asking for a poster.

#include "call.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/exposure.hpp"
#include "parisians/config/usage_error.hpp"

namespace parisians::cli {
namespace {

Call::Json poster_state(const Call& call) {
  constexpr std::array kStages{"idle", "making", "done", "failed"};
  const BackgroundJob::Progress progress = call.services.posters.job().progress();
  return {{"poster", kStages.at(static_cast<size_t>(progress.stage))},
          {"percent", progress.percent},
          {"doing", config::redacted(base::tr(progress.doing), call.services.link.state()->settings)}};
}

net::HttpResponse read_poster(const Call& call) { return json_response(poster_state(call)); }

net::HttpResponse order_poster(const Call& call) try {
  const Call::Json body = call.object({"paper", "landscape", "title", "view", "hour"});
  const auto state = call.services.link.state();
  const Call::Json landscape = body.value("landscape", Call::Json(false));
  const Call::Json hour = body.value("hour", Call::Json(state->time.hour));
  const std::string view = text_in(body, "view");
  if (!landscape.is_boolean()) throw net::HttpError(400, "landscape must be true or false.");
  if (!hour.is_number() || hour < 0 || hour >= 24) throw net::HttpError(400, "hour must be from 0 to under 24.");
  if (!view.empty() && !config::fits_form(view, "family|wall|town"))
    throw net::HttpError(400, "view must be family, wall or town.");
  PosterMaker::Order order{text_in(body, "paper"), landscape, text_in(body, "title"), {}, view == "town", hour};
  if (view == "wall") order.centre = {state->status["lat"], state->status["lon"]};
  const int dpi = call.services.posters.start(order);
  Call::Json reply = poster_state(call);
  reply["dpi"] = dpi;
  return json_response(reply);
} catch (const config::UsageError& error) {
  throw net::HttpError(400, error.what());
}

net::HttpResponse cancel_poster(const Call& call) {
  call.services.posters.job().cancel();
  return read_poster(call);
}

net::HttpResponse fetch_poster(const Call& /*call*/) {
  if (!exists(PosterMaker::file())) throw net::HttpError(409, "No poster has been made yet.");
  return {.type = "application/pdf", .file = PosterMaker::file()};
}

}  // namespace

std::vector<Route> poster_routes() {
  using enum Route::Access;
  return {{"GET", "/api/poster", phone, read_poster},
          {"POST", "/api/poster", phone, order_poster},
          {"DELETE", "/api/poster", phone, cancel_poster},
          {"GET", "/api/poster/file", phone, fetch_poster}};
}

}  // namespace parisians::cli
