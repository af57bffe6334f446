// Pairing, and the list of paired phones.

#include "call.hpp"
#include "parisians/base/text.hpp"

namespace parisians::cli {
namespace {

net::HttpResponse pair_phone(const Call& call) {
  const Call::Json body = call.object();
  const std::string name = base::shortened(text_in(body, "name"));
  return json_response({{"token", call.services.phones.pair(text_in(body, "code"), name, call.phone)}});
}

net::HttpResponse list_phones(const Call& call) {
  Call::Json all = Call::Json::array();
  for (const Phones::Phone& phone : call.services.phones.all())
    all.push_back(
        {{"id", phone.id}, {"name", phone.name}, {"paired", phone.paired}, {"is_this_one", phone.id == call.phone}});
  return json_response(all);
}

net::HttpResponse invite_phone(const Call& call) {
  call.act({"show_pairing"});
  return json_response(Call::Json::object());
}

net::HttpResponse remove_phone(const Call& call) {
  if (!call.services.phones.remove(call.id())) throw not_found();
  return json_response(Call::Json::object());
}

}  // namespace

std::vector<Route> phone_routes() {
  using enum Route::Access;
  return {{"POST", "/api/pair", anyone, pair_phone},
          {"GET", "/api/phones", phone, list_phones},
          {"POST", "/api/phones", phone, invite_phone},
          {"DELETE", "/api/phones/*", phone, remove_phone}};
}

}  // namespace parisians::cli
