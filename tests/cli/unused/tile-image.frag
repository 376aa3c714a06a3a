#version 460
#extension GL_EXT_shader_tile_image : require
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(location = 0) tileImageEXT attachmentEXT unusedTile;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(1); }
