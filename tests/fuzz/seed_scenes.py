"""Small scene files and material files, with the files that they name."""
from seed_models import Files, objs, text
from seed_pictures import png, radiances

KEYS = {"keys": [[0, 0], [1, 1]], "ease": "smooth", "play": "loop"}

MATERIAL = text({
    "version": 1, "kind": "material", "base_color": "#c08040", "roughness": 0.3,
    "textures": {"grain": {"file": "grain.png"}}, "shaders": {"own": {"file": "own.pcshader"}},
    "base_color_map": {"texture": "grain", "scale": [2, 2]}, "shader": "own",
    "parameters": [{"name": "glow", "number": 2}, {"name": "wear", "texture": "grain"}]})

SIDE = b"""// As people type it.
{"version": 1, "kind": "side", "weather": {"rain": 5, "drops": 10,},
 "textures": {"brick": {"pattern": "masonry", "width": 4, "height": 4}, "bumps": {"normals_of": "brick"}},
 "groups": {"lamp": {"kind": "line", "points": [[0, 0], [0, 3]], "children": [{"name": "bulb", "light": true}]}},
 "elements": [{"name": "wall", "kind": "rectangle", "texture": "brick", "normal_map": "bumps", /* dry */},
  {"use": "lamp", "repeat": {"count": 2, "step": [4, 0]}, "set": {"bulb.light.range": 6}},
  {"kind": "ellipse", "water": true, "position": {"x": {"keys": [[0, 0], [1, 4]]}}}],
 "overlay": [{"anchor": "bottom", "size": [8, 1]}], "sliders": [{"path": "weather.wind"}]}"""


def scenes(figure: Files) -> dict[str, Files]:
    """Those that are small enough to load thousands of times."""
    solid = text({
        "version": 1, "kind": "3d", "view": {"viewpoint": "look_at", "position": [0, 1, 4], "fog": True},
        "materials": {"paint": {"file": "paint.pcmat"}}, "shapes": {"box": {"size": [1, 2, 1]}},
        "models": {"figure": {"file": "model.glb"}},
        "nodes": [{"name": "box", "shape": "box", "material": "paint", "rotation": {"y": KEYS},
                   "instances": [{"repeat": {"count": 2, "step": [1, 0, 0]}}], "children": [{"light": True}]},
                  {"model": "figure", "animation": {"clip": "walk"}, "layers": [{"clip": "walk", "mask": "hip"}]}]})
    return {
        "side": {"scene.json": SIDE, "before.set": b"camera.center=1,2\nelements.wall.color=#ff0000",
                 "after.set": b"weather.wind=2\nelements.bulb.light.range=3"},
        "solid": {"scene.json": solid, "paint.pcmat": MATERIAL, "grain.png": png(2)} | figure,
        "material": {"paint.pcmat": MATERIAL, "grain.png": png(2)},
    }


def larger_scenes() -> dict[str, Files]:
    land = text({
        "version": 1, "kind": "3d", "materials": {"leaf": {}}, "models": {"rock": {"file": "model.obj"}},
        "shapes": {"daisy": {"growth": {"preset": "flower"}}, "ring": {"kind": "torus", "segments": 4, "rings": 3}},
        "nodes": [{"name": "hill", "terrain": {"size": 20, "tile_size": 16, "noise": {"resolution": 17}}},
                  {"terrain": {"picture": "heights.png", "color_picture": "colors.png", "tile_size": 16}}],
        "plants": [{"shape": "daisy", "material": "leaf", "terrain": "hill", "scatter": {"density": 0.1}},
                   {"model": "rock", "scatter": {"density": 0.1, "size": [9, 9]}}]})
    sky = text({"version": 1, "kind": "3d", "environments": {"sky": {"file": "sky.hdr"}},
                "view": {"environment": "sky"}, "nodes": [{"probe": True, "camera": True}]})
    return {"land": {"scene.json": land, "heights.png": png(5, deep_grey=True), "colors.png": png(4)} | objs()["plain"],
            "sky": {"scene.json": sky, "sky.hdr": radiances()["plain"]}}
