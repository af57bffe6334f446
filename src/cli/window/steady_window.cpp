#include "steady_window.hpp"

#include <ctime>

#include "parisians/platform/clock.hpp"

namespace parisians::cli {
namespace {

double processor_s() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

template <class Question>
auto ask(engine::Engine& engine, Question question) {
  using Answer = std::invoke_result_t<Question, const sim::World&>;
  const auto task = std::make_shared<std::packaged_task<Answer(const sim::World&)>>(std::move(question));
  auto answer = task->get_future();
  engine.post([task](engine::Simulation& simulation) { (*task)(simulation.world); });
  return answer;
}

}  // namespace

SteadyWindow::SteadyWindow(engine::Engine& engine, const FrameStats& frames)
    : world_(ask(engine, [](const sim::World& world) { return SteadyState(world, platform::uptime_s()); })),
      frames_before_(frames.frames()),
      shed_before_(frames.shed()),
      began_s_(platform::uptime_s()),
      processor_before_s_(processor_s()) {}

nlohmann::ordered_json SteadyWindow::finish(engine::Engine& engine, const FrameStats& frames) const {
  const double span_s = platform::uptime_s() - began_s_;
  const nlohmann::ordered_json own{{"fps", static_cast<double>(frames.frames() - frames_before_) / span_s},
                                   {"frames_shed", frames.shed() - shed_before_},
                                   {"core_percent", 100 * (processor_s() - processor_before_s_) / span_s}};
  auto answer = ask(engine, [start = world_, projection = engine.city().projection](const sim::World& world) {
    return SteadyState(start.get()).finish(world, platform::uptime_s(), projection);
  });
  // A world that has failed answers nothing, and `advance` throws its failure.
  engine.set_paused(false);
  while (answer.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) engine.advance(0);
  nlohmann::ordered_json figures = answer.get();
  figures.update(own);
  return figures;
}

}  // namespace parisians::cli
