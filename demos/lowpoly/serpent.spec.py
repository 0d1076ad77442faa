# A young sea serpent, coiled, with gills like an axolotl. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "serpent",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "segment_3", "head": [-0.02, 0.14, 0.145], "tail": [-0.275, 0.02, 0.116]},
        {"bone": "segment_2", "head": [-0.02, 0.14, 0.145], "tail": [0.063, 0.035, 0.309],
         "parent": "segment_3"},
        {"bone": "segment_1", "head": [0.063, 0.035, 0.309], "tail": [0, 0.02, 0.49],
         "parent": "segment_2"},
        {"bone": "segment_4", "head": [-0.275, 0.02, 0.116], "tail": [-0.07, -0.25, 0.106],
         "parent": "segment_3"},
        {"bone": "segment_5", "head": [-0.07, -0.25, 0.106], "tail": [0.29, -0.11, 0.09],
         "parent": "segment_4"},
        {"bone": "segment_6", "head": [0.29, -0.11, 0.09], "tail": [0.46, 0.04, 0.2],
         "parent": "segment_5"},
        {"bone": "tail_tip", "head": [0.46, 0.04, 0.2], "tail": [0.42, 0.03, 0.42],
         "parent": "segment_6"},
        {"bone": "head", "head": [0, 0.02, 0.45], "tail": [0, 0.02, 0.92], "parent": "segment_1"},
        {"bone": "fin_L", "head": [-0.27, 0.04, 0.74], "tail": [-0.46, 0.04, 0.82],
         "parent": "head"},
        {"bone": "fin_R", "mirror": "fin_L"},
    ],
    "parts": {
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.1,
            "offset": [0, -0.21, 0.22],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.064, "scale": [1.96, 2.56]},
                {"extrude": 0.12, "scale": 1.25},
                {"extrude": 0.127, "scale": 1.02},
                {"extrude": 0.103, "scale": 0.88},
                {"extrude": 0.046, "scale": 0.8},
            ],
        },
        # Soft gills fan out from the cheeks.
        "fin_L": {
            "bone": "fin_L",
            "base": "hexagon(6)",
            "base_radius": 0.04,
            "steps": [
                {"extrude": 0.11, "scale": [1.88, 1.12]},
                {"extrude": 0.075, "scale": [0.47, 0.45]},
            ],
            "instances": [
                {"position": [-0.055, 0, -0.005], "rotation": [0, -12, 0]},
                {"position": [0.04, 0, -0.005], "rotation": [0, 22, 0]},
                {"position": [-0.13, 0, -0.03], "rotation": [0, -44, 0]},
            ],
        },
        "fin_R": {"mirror": "fin_L"},
        # The coil is the root, so that it stays on the ground when the neck sways.
        "segment_3": {
            "bone": "segment_3",
            "base": "octagon(8)",
            "base_radius": 0.118,
            "rotation": [18, 48.3, 86.1],
            "steps": [
                {"extrude": 0.1, "scale": 1.02, "translate": [-0.022, 0.025, 0],
                 "tilt": [-19, -26]},
                {"extrude": 0.064, "translate": [-0.075, 0.025, 0], "tilt": [11, -44]},
                {"extrude": 0.015, "scale": [0.98, 0.98, 0.98], "translate": [-0.115, 0.008, 0],
                 "tilt": [37, -31]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        # The neck rises from it.
        "segment_2": {
            "bone": "segment_2",
            "base": "octagon(8)",
            "base_radius": 0.118,
            "rotation": [27.4, -17.4, -68.2],
            "steps": [
                {"extrude": 0.076, "translate": [0.015, 0.014, 0], "tilt": [-17, 19]},
                {"extrude": 0.065, "translate": [0.027, 0.032, 0], "tilt": [-19, 2]},
                {"extrude": 0.038, "scale": [0.97, 0.97, 0.97], "translate": [0.021, 0.047, 0],
                 "tilt": [-25, -1]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_1": {
            "bone": "segment_1",
            "base": "octagon(8)",
            "base_radius": 0.114,
            "rotation": [17.4, 5, -56],
            "steps": [
                {"extrude": 0.183, "scale": 0.92, "translate": [-0.017, 0.057, 0],
                 "tilt": [-25, -8]},
            ],
            "cap_start": False,
        },
        # The rest winds round behind.
        "segment_4": {
            "bone": "segment_4",
            "base": "octagon(8)",
            "base_radius": 0.118,
            "offset": [0, 0, 0.001],
            "rotation": [-48.4, 17.4, -166.9],
            "steps": [
                {"extrude": 0.111, "scale": 0.98, "translate": [-0.013, -0.032, 0],
                 "tilt": [29, -14]},
                {"extrude": 0.077, "scale": [0.97, 0.97, 0.97], "translate": [-0.036, -0.085, 0],
                 "tilt": [31, -19]},
                {"extrude": 0.026, "scale": [0.96, 0.96, 0.96], "translate": [-0.052, -0.124, 0],
                 "tilt": [15, -26]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_5": {
            "bone": "segment_5",
            "base": "octagon(8)",
            "base_radius": 0.108,
            "rotation": [-23.2, 24.8, -134.2],
            "steps": [
                {"extrude": 0.132, "scale": 0.95, "translate": [-0.024, -0.019, 0],
                 "tilt": [14, -18]},
                {"extrude": 0.11, "scale": [0.95, 0.95, 0.95], "translate": [-0.057, -0.05, 0],
                 "tilt": [17, -18]},
                {"extrude": 0.081, "scale": [0.92, 0.92, 0.92], "translate": [-0.081, -0.069, 0],
                 "tilt": [-1, -11]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment_6": {
            "bone": "segment_6",
            "base": "octagon(8)",
            "base_radius": 0.09,
            "offset": [0, -0.001, 0],
            "rotation": [22.5, 11.6, -140],
            "steps": [
                {"extrude": 0.106, "scale": 0.92, "translate": [-0.012, -0.001, 0],
                 "tilt": [-5, -11]},
                {"extrude": 0.077, "scale": [0.88, 0.88, 0.88], "translate": [-0.017, 0.032, 0],
                 "tilt": [-37, -1]},
                {"extrude": 0.045, "scale": [0.82, 0.82, 0.82], "translate": [-0.022, 0.063, 0],
                 "tilt": [-18, -25]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "tail_tip": {
            "bone": "tail_tip",
            "base": "octagon(8)",
            "base_radius": 0.06,
            "rotation": [18.7, 25.8, -164.2],
            "steps": [
                {"extrude": 0.07, "scale": 0.8, "translate": [-0.016, 0.013, 0],
                 "tilt": [-17, -22]},
                {"extrude": 0.066, "scale": [0.56, 0.56, 0.56], "translate": [-0.037, 0.025, 0],
                 "tilt": [-3, -14]},
                {"extrude": 0.055, "scale": [0, 0, 0], "translate": [-0.044, 0.027, 0]},
            ],
            "cap_start": False,
        },
    },
}
