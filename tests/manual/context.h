// The names that fragments in the manual use without declaring them. A page is known here as PAGE_its_name.
#pragma once

#include <petrichor/petrichor.h>
#include <petrichor/window.h>

#include <stdio.h>
#include <string.h>

extern bool ok;
extern float x, y, z, seconds, ground_height, health, mass, angle, spin;
extern uint32_t count;
extern pc_engine *engine;
extern pc_engine_desc setup;
extern pc_load_options options;
extern pc_scene scene;
extern pc_node node, root;
extern pc_model model, car;
extern pc_material material;
extern pc_texture texture, target, screen;
extern pc_image image;
extern pc_side side, street;
extern pc_element element, hero;

#ifdef PAGE_device
#include "device/device.h"
extern pc_error *err;
extern pc_device *device;
extern pc_device_pipeline *pipeline;
extern float block;
enum { PC_SKY_BLOCK_SKY };
#define target ((pc_device_texture *)NULL)
#else
extern pc_error err;
#endif
extern pc_view_desc view, from_above;

#if defined PAGE_animation
extern pc_rig rig;
extern pc_player player;
#elif defined PAGE_loading
extern const void *json, *data;
extern size_t json_size, data_size;
extern pc_pack *pack;
#elif defined PAGE_picking_and_overlays
extern const pc_mouse *mouse;
extern pc_pick question;
void select(pc_node picked, uint32_t instance);
#elif defined PAGE_picture_formats
extern pc_image ground;
extern pc_texture moss;
#elif defined PAGE_side_bodies
extern pc_vec2 center, velocity, corners[4];
extern pc_liquid_surface surface;
#elif defined PAGE_side_liquids
extern const pc_side_event *events;
#elif defined PAGE_side_particles
extern pc_vec2 place;
#elif defined PAGE_skins_and_morphs
extern pc_mesh_desc mesh;
extern const pc_influences *influences;
extern const pc_mat4 *inverse_binds;
extern const pc_vec3 *position_shifts, *normal_shifts;
extern pc_node shoulder, elbow, arm, face;
#elif defined PAGE_terrain
extern pc_vec3 player;
#elif defined PAGE_window
void jump(void);
void *SDL_GL_GetProcAddress(const char *name);
void SDL_GL_SwapWindow(void *shown);
extern void *window;
#endif
