"""The kit's materials, as sRGB colours. Themes in island.toml override them by name."""

COLOURS = {
    "grass": "#a3b27f",
    "grass-rim": "#bdc898",
    "meadow": "#9aab78",
    "turf": "#7c9064",
    "earth": "#b9b48e",
    "cliff": "#e2dfd3",
    "cliff-foot": "#bcbcb0",
    "cliff-wet": "#8f9994",
    "cave": "#4b5257",
    "sand": "#e4d9b8",
    "sand-wet": "#c8c2a6",
    "water": "#86adb1",
    "water-foam": "#dfecea",
    "rock": "#b4b6b0",
    "stone": "#d3cdbc",
    "stone-shade": "#bfbaaa",
    "stone-dark": "#aaa698",
    "foliage": "#587657",
    "foliage-light": "#738e60",
    "tuft": "#7f9760",
    "bark": "#6b5b4d",
    "wood": "#a98f6e",
    "wood-pale": "#b9a07e",
    "wood-dark": "#66544a",
    "plaster": "#efe9da",
    "paint": "#a3614f",
    "shingle": "#66707a",
}


def linear(material: str) -> list[float]:
    """The material's colour as the linear RGBA that glTF stores."""
    channels = [value / 255 for value in bytes.fromhex(COLOURS[material][1:])]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 4)
            for c in channels] + [1.0]
