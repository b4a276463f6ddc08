"""Cave mouths in the foot of a cliff, and tunnels through a ridge."""

from mesh import CELL, GROUND, Kit, Mesh, Point

from .contours import corners_between, wall
from .terrain import upper_wall


def portal(kind: str, half_width: float, headroom: float, back: float, lining: str,
           closed: bool) -> Mesh:
    """A straight cliff foot with an opening that runs into the rock as far as y = `back`."""
    rows, profiles = upper_wall("SSGG", {1: kind, 3: kind})
    roof = GROUND + headroom
    for i, sign in ((2, 1), (3, -1)):
        for row, height in enumerate((GROUND, 1.1, roof - 0.45)):
            rows[row][i] = (CELL / 2 + sign * half_width, rows[row][i][1] + 0.08, height)
    mesh = wall([row[:3] for row in rows], profiles[:2])
    mesh += wall([row[3:] for row in rows], profiles[3:])
    crown: list[Point] = [(CELL / 2 + sign * half_width * 0.65, rows[2][2][1], roof)
                          for sign in (1, -1)]
    mesh.band("cliff", [rows[2][2], *crown, rows[2][3]], [rows[3][2]] * 2 + [rows[3][3]] * 2)
    mouth = [row[2] for row in rows[:3]] + crown + [row[3] for row in rows[2::-1]]
    inner = [(x, back, z) for x, _, z in mouth]
    mesh.band(lining, inner, mouth)
    mesh.face(lining, [mouth[0], mouth[-1], inner[-1], inner[0]])
    if closed:
        mesh.face(lining, inner[::-1])
    mesh.face("grass", rows[0][::-1] + corners_between(1, 3, GROUND))
    return mesh


def tunnel(near: str, far: str, cells: int) -> Mesh:
    """Two portals back to back, which meet in the middle of the piece."""
    length = cells * CELL
    back = CELL - length / 2
    ends = [portal(kind, 1.0, 2.2, back, "cave", False).at(0, length - CELL)
            for kind in (near, far)]
    return ends[0] + ends[1].facing_back(length)


def modules() -> Kit:
    """Two mouths, and tunnels through ridges one and two corners thick."""
    kit = {"cave-mouth-tall": portal("thick", 0.8, 1.7, 0.3, "cave", True),
           "cave-mouth-low": portal("thin", 0.95, 1.3, 0.3, "cave", True)}
    for name, cells in (("short", 2), ("long", 3)):
        for near, far in (("thick", "thick"), ("thin", "thin"), ("thick", "thin")):
            kit[f"cave-tunnel-{name}-{near}-{far}"] = tunnel(near, far, cells)
    return kit
