"""Writes named meshes as a binary glTF 2 file, one top-level node each."""

import json
import math
import struct

from mesh import Kit, Mesh, Point, normal, triangulate

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
VERTEX_SIZE = 24
COLUMNS = 14

Json = dict[str, object]


def linear(colour: str) -> list[float]:
    """An sRGB colour such as #a3b27f, as the linear RGBA that glTF stores."""
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 4)
            for c in channels] + [1.0]


def y_up(point: Point, digits: int) -> Point:
    """Turns z-up into glTF's axes, rounded so that equal vertices can be shared."""
    x, y, z = (round(value, digits) + 0.0 for value in (point[0], point[2], -point[1]))
    return x, y, z


def index(mesh: Mesh) -> tuple[list[tuple[Point, Point]], dict[str, list[int]]]:
    """The distinct (position, normal) pairs, and each material's triangles."""
    vertices: dict[tuple[Point, Point], int] = {}
    indices: dict[str, list[int]] = {}
    for material, face in mesh.faces:
        x, y, z = normal(face)
        length = math.hypot(x, y, z)
        facing = y_up((x / length, y / length, z / length), 5)
        ids = [vertices.setdefault((y_up(p, 4), facing), len(vertices)) for p in face]
        indices.setdefault(material, []).extend(ids[i] for t in triangulate(face) for i in t)
    return list(vertices), indices


def single(value: float) -> float:
    """A short decimal for the nearest 32-bit float, as accessor bounds need."""
    return float(f"{struct.unpack('<f', struct.pack('<f', value))[0]:.9g}")


def chunk(kind: bytes, data: bytes, padding: bytes) -> bytes:
    """One chunk of the container, padded to four bytes."""
    data += padding * (-len(data) % 4)
    return struct.pack("<I", len(data)) + kind + data


class Buffers:
    """Vertices and indices. Meshes that differ only in their materials share them."""

    def __init__(self) -> None:
        self.vertices, self.indices = bytearray(), bytearray()
        self.accessors: list[Json] = []
        self.stored: dict[tuple[bytes, ...], int] = {}

    def store(self, vertices: list[tuple[Point, Point]], parts: list[list[int]]) -> int:
        """Returns the accessor of the positions. Those of the normals and each part follow it."""
        packed = b"".join(struct.pack("<6f", *position, *facing) for position, facing in vertices)
        lists = [struct.pack(f"<{len(ids)}H", *ids) for ids in parts]
        first = self.stored.setdefault((packed, *lists), len(self.accessors))
        if first < len(self.accessors):
            return first
        axes = list(zip(*(position for position, _ in vertices)))
        vectors = {"bufferView": 0, "componentType": FLOAT, "count": len(vertices), "type": "VEC3"}
        self.accessors.append({**vectors, "byteOffset": len(self.vertices),
                               "min": [single(min(axis)) for axis in axes],
                               "max": [single(max(axis)) for axis in axes]})
        self.accessors.append({**vectors, "byteOffset": len(self.vertices) + VERTEX_SIZE // 2})
        self.vertices += packed
        for ids, data in zip(parts, lists):
            self.accessors.append({"bufferView": 1, "byteOffset": len(self.indices),
                                   "count": len(ids), "componentType": UNSIGNED_SHORT,
                                   "type": "SCALAR"})
            self.indices += data
        return first


def encode(kit: Kit, colours: dict[str, str], spacing: float) -> bytes:
    """The whole file, with the nodes set out in rows, `spacing` apart."""
    buffers = Buffers()
    meshes: list[Json] = []
    for mesh in kit.values():
        vertices, indices = index(mesh)
        first = buffers.store(vertices, list(indices.values()))
        meshes.append({"primitives": [
            {"attributes": {"POSITION": first, "NORMAL": first + 1}, "indices": first + 2 + i,
             "material": list(colours).index(material)} for i, material in enumerate(indices)]})
    vertex_data, index_data = buffers.vertices, buffers.indices
    document = {
        "asset": {"version": "2.0", "generator": "Holm make_kit.py"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(kit)))}],
        "nodes": [{"name": name, "mesh": i,
                   "translation": [i % COLUMNS * spacing, 0, i // COLUMNS * spacing]}
                  for i, name in enumerate(kit)],
        "meshes": meshes,
        "materials": [{"name": name, "pbrMetallicRoughness":
                       {"baseColorFactor": linear(colour), "metallicFactor": 0}}
                      for name, colour in colours.items()],
        "accessors": buffers.accessors,
        "bufferViews": [
            {"buffer": 0, "byteLength": len(vertex_data), "byteStride": VERTEX_SIZE,
             "target": VERTEX_BUFFER},
            {"buffer": 0, "byteOffset": len(vertex_data), "byteLength": len(index_data),
             "target": INDEX_BUFFER}],
        "buffers": [{"byteLength": len(vertex_data) + len(index_data)}],
    }
    body = chunk(b"JSON", json.dumps(document, separators=(",", ":")).encode(), b" ")
    body += chunk(b"BIN\0", bytes(vertex_data + index_data), b"\0")
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body
