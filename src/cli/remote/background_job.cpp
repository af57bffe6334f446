#include "background_job.hpp"

#include "parisians/base/parse.hpp"
#include "parisians/base/text.hpp"
#include "parisians/base/translation.hpp"
#include "parisians/config/user_file.hpp"
#include "parisians/net/server/http_message.hpp"
#include "parisians/platform/child.hpp"
#include "parisians/platform/clock.hpp"
#include "parisians/platform/priority.hpp"

namespace parisians::cli {

BackgroundJob::~BackgroundJob() {
  cancel();
  if (thread_.joinable()) thread_.join();
}

void BackgroundJob::refuse_if_working() const {
  if (progress().stage == Progress::Stage::working) throw net::HttpError(409, base::tr(words_.busy));
}

void BackgroundJob::start(std::filesystem::path workshop, const std::function<void()>& prepare,
                          std::function<bool()> work) {
  const std::lock_guard lock(mutex_);
  refuse_if_working();
  if (thread_.joinable()) thread_.join();
  workshop_ = std::move(workshop);
  std::filesystem::remove_all(workshop_);
  std::filesystem::create_directories(workshop_);
  prepare();
  progress_ = {Progress::Stage::working};
  is_cancelled_ = false;
  thread_ = std::thread(&BackgroundJob::work_through, this, std::move(work));
}

void BackgroundJob::work_through(const std::function<bool()>& work) {
  constexpr int kNiceness = 10;
  platform::lower_thread_priority(kNiceness);
  Progress outcome;
  try {
    if (work()) outcome = {Progress::Stage::done, 100};
  } catch (const std::exception& error) {
    outcome = {Progress::Stage::failed, 0, error.what()};
  }
  std::error_code error;
  std::filesystem::remove_all(workshop_, error);
  report(std::move(outcome));
}

bool BackgroundJob::run(const std::string& command, std::vector<std::string> arguments) {
  constexpr std::string_view kRemark = "parisians: ";
  const std::filesystem::path log = workshop_ / "log";
  arguments.insert(arguments.begin(), {"/proc/self/exe", command, "--background"});
  platform::Child child(arguments, false, log.string());
  while (!is_cancelled_) {
    platform::sleep_until(platform::uptime_s() + 0.2);
    const std::optional<bool> succeeded = child.poll();
    const std::string text = config::read_text_file(log, 16 * config::kLargestKeyedFileBytes);
    Progress latest{Progress::Stage::working};
    std::string remark;
    for (const std::string_view line : base::split(text, '\n')) {
      const size_t mark = std::min(line.find("% "), line.size());
      if (const auto percent = base::parse<int>(line.substr(0, mark)); percent && mark < line.size()) {
        latest = {Progress::Stage::working, *percent, std::string(line.substr(mark + 2))};
        remark.clear();
      } else if (line.starts_with(kRemark)) {
        remark = line.substr(kRemark.size());
      }
    }
    report(std::move(latest));
    // A process that the kernel kills for its memory says nothing.
    if (succeeded == false) throw std::runtime_error(remark.empty() ? words_.out_of_memory : remark);
    if (succeeded) return true;
  }
  return false;
}

void BackgroundJob::report(Progress progress) {
  const std::lock_guard lock(mutex_);
  progress_ = std::move(progress);
}

BackgroundJob::Progress BackgroundJob::progress() const {
  const std::lock_guard lock(mutex_);
  return progress_;
}

}  // namespace parisians::cli
