"""Small models that between them use most of glTF and OBJ. Each is its files by name, the main one first."""
import base64
import json
import struct
from typing import Any

from seed_pictures import jpeg, png, tgas

Files = dict[str, bytes]
Json = dict[str, Any]

COMPONENTS = {"b": 5120, "B": 5121, "h": 5122, "H": 5123, "I": 5125, "f": 5126}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]
IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def text(value: Json) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


class Gltf:
    def __init__(self) -> None:
        self.data = b""
        self.views: list[Json] = []
        self.accessors: list[Json] = []

    def place(self, data: bytes) -> Json:
        where = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)}
        self.data += data + bytes(-len(data) % 4)
        return where

    def view(self, members: Json) -> int:
        self.views.append(members)
        return len(self.views) - 1

    def accessor(self, view: int, code: str, kind: str, count: int, **more: Any) -> int:
        self.accessors.append({"bufferView": view, "componentType": COMPONENTS[code], "type": kind, "count": count}
                              | more)
        return len(self.accessors) - 1

    def array(self, code: str, kind: str, values: list[int], **more: Any) -> int:
        view = self.view(self.place(struct.pack(f"<{len(values)}{code}", *values)))
        return self.accessor(view, code, kind, len(values) // WIDTHS[kind], **more)

    def document(self, members: Json, *buffers: Json) -> bytes:
        return text({"asset": {"version": "2.0"}, "bufferViews": self.views, "accessors": self.accessors,
                     "buffers": [{"byteLength": len(self.data)} | buffers[0], *buffers[1:]]} | members)

    def glb(self, members: Json, *more_buffers: Json) -> Files:
        head = self.document(members, {}, *more_buffers)
        head += b" " * (-len(head) % 4)
        body = struct.pack("<I4s", len(head), b"JSON") + head + struct.pack("<I4s", len(self.data), b"BIN") + self.data
        return {"model.glb": struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body}


def as_text(files: Files) -> Files:
    """A GLB file's two chunks apart, so that the JSON can change its length."""
    glb = files["model.glb"]
    end = 20 + struct.unpack_from("<I", glb, 12)[0]
    document = json.loads(glb[20:end])
    document["buffers"][0]["uri"] = "model.bin"
    return {"model.gltf": text(document), "model.bin": glb[end + 8:]}


def rigged() -> Files:
    g = Gltf()
    attributes = {"POSITION": g.array("f", "VEC3", SQUARE), "JOINTS_0": g.array("B", "VEC4", [0, 1, 0, 0] * 4),
                  "WEIGHTS_0": g.array("B", "VEC4", [200, 55, 0, 0] * 4, normalized=True)}
    sparse = {"count": 1, "indices": {"bufferView": g.view(g.place(b"\2")), "componentType": COMPONENTS["B"]},
              "values": {"bufferView": 0}}
    target = {"POSITION": g.accessor(0, "f", "VEC3", 4, sparse=sparse)}
    times = g.array("f", "SCALAR", [0, 1])
    tracks = [(2, "rotation", "LINEAR", g.array("f", "VEC4", [0, 0, 0, 1, 0, 1, 0, 0])),
              (1, "translation", "STEP", g.array("f", "VEC3", SQUARE[:6])),
              (0, "weights", "CUBICSPLINE", g.array("f", "SCALAR", [0, 0, 0, 0, 1, 0]))]
    return g.glb({
        "scene": 0, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "skin": 0}, {"name": "hip", "children": [2]}, {"translation": [0, 1, 0]}],
        "meshes": [{"weights": [0.5], "extras": {"targetNames": ["smile"]},
                    "primitives": [{"attributes": attributes, "mode": 6, "targets": [target]}]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": g.array("f", "MAT4", IDENTITY * 2)}],
        "animations": [{
            "name": "walk",
            "samplers": [{"input": times, "interpolation": how, "output": values} for _, _, how, values in tracks],
            "channels": [{"sampler": i, "target": {"node": t[0], "path": t[1]}} for i, t in enumerate(tracks)]}]})


def painted() -> Files:
    g = Gltf()
    attributes = {"POSITION": g.array("f", "VEC3", SQUARE), "NORMAL": g.array("f", "VEC3", [0, 0, 1] * 4),
                  "TEXCOORD_0": g.array("H", "VEC2", [0, 0, 9, 0, 9, 9, 0, 9], normalized=True),
                  "COLOR_0": g.array("B", "VEC4", [255] * 16, normalized=True)}
    moved = {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 1, "scale": [2, 2]}}}
    layers = {"clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": {"index": 1}},
              "sheen": {"sheenColorFactor": [1, 0, 0]}, "specular": {"specularFactor": 0.5}, "ior": {"ior": 1.4},
              "transmission": {"transmissionFactor": 0.5}, "volume": {"thicknessFactor": 1, "attenuationDistance": 2},
              "emissive_strength": {"emissiveStrength": 2}}
    glossy = {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}, "glossinessFactor": 0.5}
    primitive = {"attributes": attributes, "indices": g.array("H", "SCALAR", [0, 1, 2, 0, 2, 3]), "material": 0,
                 "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}}
    document = g.document({
        "nodes": [{"mesh": 0, "matrix": IDENTITY}, {"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"primitives": [primitive]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": moved}, "normalTexture": {"index": 1},
                       "alphaMode": "MASK", "extensions": {f"KHR_materials_{k}": v for k, v in layers.items()}},
                      {"extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}],
        "textures": [{"source": 0, "sampler": 0}, {"source": 1}], "samplers": [{"minFilter": 9987, "wrapS": 33071}],
        "images": [{"uri": "maps/a%20b.png"}, {"uri": "data:image/jpeg;base64," + base64.b64encode(jpeg()).decode()}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "glossy"}]},
                       "KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {"outerConeAngle": 0.5}}]}},
    }, {"uri": "model.bin"})
    return {"model.gltf": document, "model.bin": g.data, "maps/a b.png": png(2)}


def compressed(ktx2: bytes, webp: bytes) -> Files:
    """The streams are meshoptimizer's encodings of a square's corners, normals and triangles, and of two rotations."""
    g = Gltf()

    def stream(encoded: str, mode: str, count: int, stride: int, **more: str) -> int:
        packed = g.place(bytes.fromhex(encoded)) | {"mode": mode, "count": count, "byteStride": stride} | more
        return g.view({"buffer": 1, "byteLength": count * stride, "extensions": {"EXT_meshopt_compression": packed}}
                      | ({"byteStride": stride} if mode == "ATTRIBUTES" else {}))

    corners = stream("a000000133000000ffff01330000007e7d0000010c000000ff010c0000007e" + "00" * 36, "ATTRIBUTES", 4, 12)
    normals = stream("a0" + "00" * 34 + "7f00", "ATTRIBUTES", 4, 4, filter="OCTAHEDRAL")
    turns = stream("a000000130000000500130000000460000" + "00" * 32 + "ff7f", "ATTRIBUTES", 2, 8, filter="QUATERNION")
    lists = [stream("e1f000007687566778a9866589689801690000", "TRIANGLES", 6, 2),
             stream("d100040406080400000000", "INDICES", 6, 4)]
    attributes = {"POSITION": g.accessor(corners, "f", "VEC3", 4),
                  "NORMAL": g.accessor(normals, "b", "VEC3", 4, normalized=True),
                  "TEXCOORD_0": g.accessor(corners, "f", "VEC2", 4)}
    copies = {"ROTATION": g.accessor(turns, "h", "VEC4", 2, normalized=True),
              "TRANSLATION": g.accessor(corners, "f", "VEC3", 2)}
    extensions = ["EXT_meshopt_compression", "KHR_mesh_quantization", "KHR_texture_basisu", "EXT_texture_webp"]
    return g.glb({
        "extensionsUsed": extensions, "extensionsRequired": extensions,
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": copies}}}],
        "meshes": [{"primitives": [{"attributes": attributes, "material": 0,
                                    "indices": g.accessor(view, code, "SCALAR", 6)}
                                   for view, code in zip(lists, "HI")]}],
        "materials": [{"emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 1}}],
        "textures": [{"extensions": {name: {"source": i}}} for i, name in enumerate(extensions[2:])],
        "images": [{"bufferView": g.view(g.place(picture))} for picture in (ktx2, webp)],
    }, {"byteLength": 48, "extensions": {"EXT_meshopt_compression": {"fallback": True}}})


def objs() -> dict[str, Files]:
    corners = b"v 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv .4 3e-1 \\\n 0\nv 0 1 0\n"
    return {
        "plain": {"model.obj": corners + b"f 1 2 3 4 5\nl 1 2 -1\np 3\n"},
        "painted": {
            "model.obj": b"# A remark\r\nmtllib model.mtl\r\n" + corners + b"vt 0 0\nvt 1 1\nvn 0 0 1\no lid\ns 1\n"
                         b"usemtl red\nf 1/1/1 2/2/1 3/1/1\ng rim\ns off\nusemtl glass\nf -1/1 -2/2 -3/1\n"
                         b"f 1//1 2//1 5//1\n",
            "model.mtl": b"newmtl red\nKd 1 0 0\nKe 0 0 1\nNs 50\nmap_Kd -s 2 2 -o 1 0 -clamp on maps\\a.png\n"
                         b"map_d maps/b.tga\nbump -bm 2 maps/c.jpg\nnewmtl glass\nd 0.5\nillum 4\nTf 1 1 1\nPr 0.2\n"
                         b"map_Pr maps/b.tga\nmap_Pm -imfchan r maps/a.png\nnorm maps/a.png\n",
            "maps/a.png": png(2), "maps/b.tga": tgas()["grey"], "maps/c.jpg": jpeg()},
    }
