#include "help.hpp"

namespace parisians::view {

using paint::PanelLine;

std::vector<PanelLine> hint_lines(InputDevice device) {
  if (device == InputDevice::finger)
    return {{"Drag, or tap an edge", "move about"},
            {"Pinch", "come closer, or rise"},
            {"Tap someone", "follow them"},
            {"Touch and hold", "the menu"}};
  return {{"Drag", "move about"},
          {"The wheel", "come closer, or rise"},
          {"Click on someone", "follow them"},
          {"Right button", "the menu"}};
}

std::vector<PanelLine> help_lines(InputDevice device, bool is_locked) {
  std::vector<PanelLine> lines{{"Parisians", "", paint::Face::spaced_capitals, 1.4F}};
  const auto add = [&](const std::vector<PanelLine>& more) { lines.insert(lines.end(), more.begin(), more.end()); };
  if (device == InputDevice::finger) {
    add({{"Drag", "move the map"},
         {"Tap near an edge", "glide that way"},
         {"Tap the middle", "stop gliding"},
         {"Pinch, or use the menu", "come closer, or rise"},
         {"Tap someone", "follow them"},
         {"Touch and hold", "the menu"},
         {"", "", paint::Face::roman, 0.4F},
         {"Tap anywhere to close this card.", "", paint::Face::italic, 0.85F}});
    return lines;
  }
  add({{"Arrows, or drag", "move about"},
       {"+  and  −, or the wheel", "come closer, or rise"},
       {"0", "go home"},
       {"Click on someone", "follow them"},
       {"Right button, or a long touch", "the menu"}});
  if (!is_locked) {
    add({{"T", "the next theme"},
         {"V", "what a parisian sees"},
         {"R", "where they are going"},
         {"U", "tune the flocks and the walk"},
         {"F", "the frame rate"},
         {"F11", "fill the screen"},
         {"Space", "pause"}});
  }
  add({{"H  or  ?", "this card"}, {"Esc", is_locked ? "close what is open" : "close what is open, or quit"}});
  return lines;
}

}  // namespace parisians::view
