#include "parisians/view/ui/steering.hpp"

#include <utility>

#include "parisians/base/translation.hpp"
#include "parisians/view/ui/whereabouts.hpp"

namespace parisians::view {
namespace {

void take_camera(Scene& scene) {
  scene.director.yield();
  scene.camera.steady();
}

void obey(Scene& scene, const messages::Pan& pan) {
  take_camera(scene);
  scene.camera.glide(pan.px_per_s);
}

void obey(Scene& scene, const messages::Drag& drag) {
  take_camera(scene);
  scene.overlays.menu.close();
  scene.camera.drag(drag.by_px);
}

void obey(Scene& scene, const messages::Zoom& zoom) {
  scene.director.wait_for_user();
  const geo::Vec2 middle = scene.camera.viewport().size / 2;
  scene.camera.zoom_steps(zoom.steps, scene.director.followed() ? middle : zoom.about_px.value_or(middle));
}

void obey(Scene& scene, const messages::Pinch& pinch) { scene.camera.zoom_by(pinch.factor, pinch.about_px); }

void obey(Scene& scene, messages::ShowWholeCity /*command*/) {
  take_camera(scene);
  scene.camera.fly_to({}, scene.camera.whole_city_zoom(), 5);
}

void obey(Scene& scene, messages::GoHome /*command*/) {
  take_camera(scene);
  scene.director.go_home();
}

void obey(Scene& scene, const messages::LookAt& look) {
  take_camera(scene);
  scene.director.look_at(look.at_m);
}

void obey(Scene& scene, messages::ReleaseCamera /*command*/) { scene.director.start_afresh(); }

void obey(Scene& scene, const messages::FollowWalker& follow) {
  const auto walker = follow.walker ? follow.walker : nearest_walker(scene.snapshot, scene.camera.viewport().centre());
  if (walker) return scene.director.follow(*walker);
  scene.overlays.notify(base::tr("There is nobody near enough to follow. Come closer first."), 4);
}

void obey(Scene& scene, const messages::OpenMenu& open) {
  if (!scene.director.followed()) take_camera(scene);
  scene.overlays.help.reset();
  scene.overlays.menu.open(open.at_px);
}

void obey(Scene& scene, messages::Toggle toggle) {
  const auto flip = [](bool& is_shown) { is_shown = !is_shown; };
  switch (toggle) {
    case messages::Toggle::help:
      return scene.overlays.toggle_help();
    case messages::Toggle::tuning:
      take_camera(scene);
      return scene.tuning.toggle();
    case messages::Toggle::vision:
      return flip(scene.show_vision);
    case messages::Toggle::routes:
      return flip(scene.show_routes);
    case messages::Toggle::stats:
      return flip(scene.show_stats);
  }
}

}  // namespace

void steer(Scene& scene, const messages::ViewCommand& command) {
  std::visit([&](const auto& each) { obey(scene, each); }, command);
}

bool close_panel(Scene& scene, const config::Settings& settings) {
  if (scene.overlays.menu.is_open()) {
    scene.overlays.menu.close();
  } else if (scene.overlays.help) {
    scene.overlays.help.reset();
  } else if (scene.tuning.is_open()) {
    scene.tuning.toggle();
  } else {
    // Stats that `view.show_fps` turned on are a setting, not a panel that the user opened.
    return std::exchange(scene.show_vision, false) ||
           (!settings.view.show_fps && std::exchange(scene.show_stats, false));
  }
  return true;
}

}  // namespace parisians::view
