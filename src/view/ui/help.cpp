#include "help.hpp"

#include "parisians/base/translation.hpp"

namespace parisians::view {

using base::tr;
using paint::PanelLine;

std::vector<PanelLine> hint_lines(InputDevice device) {
  if (device == InputDevice::finger)
    return {{tr("Drag, or tap an edge"), tr("move about")},
            {tr("Pinch"), tr("come closer, or rise")},
            {tr("Tap someone"), tr("follow them")},
            {tr("Touch and hold"), tr("the menu")}};
  return {{tr("Drag"), tr("move about")},
          {tr("The wheel"), tr("come closer, or rise")},
          {tr("Click on someone"), tr("follow them")},
          {tr("Right button"), tr("the menu")}};
}

std::vector<PanelLine> help_lines(InputDevice device, bool is_locked) {
  std::vector<PanelLine> lines{{"Parisians", "", paint::Face::spaced_capitals, 1.4F}};
  const auto add = [&](const std::vector<PanelLine>& more) { lines.insert(lines.end(), more.begin(), more.end()); };
  if (device == InputDevice::finger) {
    add({{tr("Drag"), tr("move the map")},
         {tr("Tap near an edge"), tr("glide that way")},
         {tr("Tap the middle"), tr("stop gliding")},
         {tr("Pinch, or use the menu"), tr("come closer, or rise")},
         {tr("Tap someone"), tr("follow them")},
         {tr("Touch and hold"), tr("the menu")},
         {"", "", paint::Face::roman, 0.4F},
         {tr("Tap anywhere to close this card."), "", paint::Face::italic, 0.85F}});
    return lines;
  }
  add({{tr("Arrows, or drag"), tr("move about")},
       {tr("+  and  −, or the wheel"), tr("come closer, or rise")},
       {"0", tr("go home")},
       {tr("Click on someone"), tr("follow them")},
       {tr("Right button, or a long touch"), tr("the menu")}});
  if (!is_locked) {
    add({{"T", tr("the next theme")},
         {"V", tr("what a parisian sees")},
         {"R", tr("where they are going")},
         {"U", tr("tune the flocks and the walk")},
         {"F", tr("the frame rate")},
         {"F11", tr("fill the screen")},
         {tr("Space"), tr("pause")}});
  }
  add({{tr("H  or  ?"), tr("this card")},
       {tr("Esc"), is_locked ? tr("close what is open") : tr("close what is open, or quit")}});
  return lines;
}

}  // namespace parisians::view
