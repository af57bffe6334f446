#pragma once

#include "parisians/bake/images.hpp"

/// map.json, which says where a folder of images lies on the globe, and how large it is.
namespace parisians::cli {

inline constexpr const char* kMapFile = "map.json";

/// `framing` overrides the folder's map.json, which overrides what the images' size suggests.
bake::ImagePlan plan_images(const std::filesystem::path& folder, const bake::ImageSet& images,
                            const bake::Framing& framing);

/// The map.json of an export that is `width_px` wide.
std::string map_file_text(const city::About& about, int width_px);
bool is_export(const std::filesystem::path& folder);

std::string licence_for(const std::string& credit);

}  // namespace parisians::cli
