"""Writes named meshes as a binary glTF 2 file, one top-level node each."""

import json
import math
import struct

from materials import COLOURS, linear
from mesh import CELL, Kit, Mesh, Point, normal, triangulate

FLOAT, UNSIGNED_SHORT = 5126, 5123
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
VERTEX_SIZE = 24
COLUMNS = 14
SPACING = 4 * CELL

Json = dict[str, object]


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


def encode(kit: Kit) -> bytes:
    """The whole file, with the nodes set out in rows."""
    vertex_data, index_data = bytearray(), bytearray()
    accessors: list[Json] = []
    meshes: list[Json] = []
    for mesh in kit.values():
        vertices, indices = index(mesh)
        axes = list(zip(*(position for position, _ in vertices)))
        attributes = {"POSITION": len(accessors), "NORMAL": len(accessors) + 1}
        vectors = {"bufferView": 0, "componentType": FLOAT, "count": len(vertices), "type": "VEC3"}
        accessors.append({**vectors, "byteOffset": len(vertex_data),
                          "min": [single(min(axis)) for axis in axes],
                          "max": [single(max(axis)) for axis in axes]})
        accessors.append({**vectors, "byteOffset": len(vertex_data) + VERTEX_SIZE // 2})
        for position, facing in vertices:
            vertex_data += struct.pack("<6f", *position, *facing)
        primitives = []
        for material, ids in indices.items():
            primitives.append({"attributes": attributes, "indices": len(accessors),
                               "material": list(COLOURS).index(material)})
            accessors.append({"bufferView": 1, "byteOffset": len(index_data), "count": len(ids),
                              "componentType": UNSIGNED_SHORT, "type": "SCALAR"})
            index_data += struct.pack(f"<{len(ids)}H", *ids)
        meshes.append({"primitives": primitives})
    document = {
        "asset": {"version": "2.0", "generator": "Holm make_kit.py"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(kit)))}],
        "nodes": [{"name": name, "mesh": i,
                   "translation": [i % COLUMNS * SPACING, 0, i // COLUMNS * SPACING]}
                  for i, name in enumerate(kit)],
        "meshes": meshes,
        "materials": [{"name": name, "pbrMetallicRoughness":
                       {"baseColorFactor": linear(name), "metallicFactor": 0}} for name in COLOURS],
        "accessors": accessors,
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
