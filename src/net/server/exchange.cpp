#include "exchange.hpp"

#include "parisians/base/parse.hpp"
#include "parisians/base/translation.hpp"

namespace parisians::net {

Exchange::~Exchange() {
  std::error_code error;
  if (is_spooled()) std::filesystem::remove(admission_.spool, error);
}

uint64_t Exchange::declared_bytes() const {
  return base::parse<uint64_t>(request.header("content-length")).value_or(0);
}

HttpError Exchange::too_large() const {
  const bool is_in_mb = admission_.most_bytes >= 1U << 20U;
  const std::string most = std::to_string(admission_.most_bytes >> (is_in_mb ? 20U : 10U));
  return {413, base::tr(is_in_mb ? N_("That is too large. The most is {number} MB.")
                                 : N_("That is too large. The most is {number} KB."),
                        {{"number", most}})};
}

void Exchange::admit(HttpServer::Admission admission) {
  admission_ = std::move(admission);
  if (declared_bytes() > admission_.most_bytes) throw too_large();
  if (is_spooled()) spool_.open(admission_.spool, std::ios::binary);
}

bool Exchange::take(std::string_view bytes) {
  taken_bytes_ += bytes.size();
  if (!response && taken_bytes_ > admission_.most_bytes)
    response = HttpResponse::error(too_large().status, too_large().what());
  if (response) return (dropped_bytes_ += bytes.size()) <= kMostDroppedBytes;
  if (is_spooled()) {
    spool_.write(bytes.data(), std::ssize(bytes));
  } else {
    request.body += bytes;
  }
  return true;
}

void Exchange::finish_body() {
  if (response || !is_spooled()) return;
  spool_.close();
  if (!spool_) response = HttpResponse::error(507, base::tr("The file could not be stored. The card may be full."));
}

}  // namespace parisians::net
