/// The whole of Petrichor's API, but for window.h, which belongs to a library of its own.
#ifndef PETRICHOR_H
#define PETRICHOR_H

#include <petrichor/animation.h>
#include <petrichor/atmosphere.h>
#include <petrichor/base.h>
#include <petrichor/basin.h>
#include <petrichor/blocker.h>
#include <petrichor/body.h>
#include <petrichor/buoyancy.h>
#include <petrichor/camera.h>
#include <petrichor/compare.h>
#include <petrichor/debug.h>
#include <petrichor/element.h>
#include <petrichor/engine.h>
#include <petrichor/environment.h>
#include <petrichor/font.h>
#include <petrichor/frame.h>
#include <petrichor/ground.h>
#include <petrichor/image.h>
#include <petrichor/inspect.h>
#include <petrichor/light.h>
#include <petrichor/material.h>
#include <petrichor/maths.h>
#include <petrichor/mesh.h>
#include <petrichor/model.h>
#include <petrichor/opengl.h>
#include <petrichor/overlay.h>
#include <petrichor/particles.h>
#include <petrichor/pattern.h>
#include <petrichor/pick.h>
#include <petrichor/pose.h>
#include <petrichor/post.h>
#include <petrichor/ray.h>
#include <petrichor/scene.h>
#include <petrichor/scene_file.h>
#include <petrichor/screen_effects.h>
#include <petrichor/shadows.h>
#include <petrichor/shape.h>
#include <petrichor/side.h>
#include <petrichor/side_events.h>
#include <petrichor/side_view.h>
#include <petrichor/texture.h>
#include <petrichor/view.h>
#include <petrichor/weather.h>

#endif
