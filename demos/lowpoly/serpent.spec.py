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
        {"bone": "coil", "head": [-0.08, -0.1, 0.17], "tail": [-0.06, 0.25, 0.115]},
        {"bone": "neck", "head": [-0.08, -0.1, 0.17], "tail": [0, 0.02, 0.43], "parent": "coil"},
        {"bone": "head", "head": [0, 0.02, 0.43], "tail": [0, 0.02, 0.89], "parent": "neck"},
        {"bone": "segment", "head": [-0.06, 0.25, 0.115], "tail": [0.38, 0.06, 0.12],
         "parent": "coil"},
        {"bone": "tail", "head": [0.38, 0.06, 0.12], "tail": [0.41, 0, 0.4], "parent": "segment"},
        {"bone": "fin_L", "head": [-0.27, 0, 0.68], "tail": [-0.47, 0, 0.76], "parent": "head"},
        {"bone": "fin_R", "mirror": "fin_L"},
    ],
    "parts": {
        # The head is built from back to front, and ends in a shallow dome for the face. It is
        # rigid, so that the face stays on it.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.117,
            "offset": [0, -0.21, 0.21],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.069, "scale": [1.79, 2.3], "translate": [0.003, 0, 0]},
                {"extrude": 0.138, "scale": 1.28, "translate": [-0.003, 0, 0]},
                {"extrude": 0.129, "scale": 0.96, "translate": [0.003, 0, 0]},
                {"extrude": 0.083, "scale": 0.78, "translate": [0.02, 0, 0]},
                {"extrude": 0.041, "scale": [0.53, 0.54], "translate": [0.037, 0, 0]},
            ],
            "skinning_type": "rigid",
        },
        # Gills fan out from the cheeks, like leaves.
        "fin_L": {
            "bone": "fin_L",
            "base": "hexagon(6)",
            "base_radius": 0.04,
            "steps": [
                {"extrude": 0.1, "scale": [1.9, 1.12]},
                {"extrude": 0.075, "scale": [0.87, 0.89]},
                {"extrude": 0.055, "scale": 0},
            ],
            "instances": [
                {"position": [-0.119, 0, -0.028], "rotation": [5.6, -30.4, 0]},
                {"position": [0, 0, 0], "rotation": [5.3, 1, 0]},
                {"position": [0.097, 0, -0.028], "rotation": [5.6, 30.3, 0]},
            ],
            "skinning_type": "rigid",
        },
        "fin_R": {"mirror": "fin_L"},
        # The neck rises from the coil.
        "neck": {
            "bone": "neck",
            "base": "decagon(10)",
            "base_radius": 0.14,
            "rotation": [35.3, 14, -116],
            "steps": [
                {"extrude": 0.142, "scale": 1.07, "translate": [-0.058, 0.035, 0], "rotate": -5,
                 "tilt": [-32, -19]},
                {"extrude": 0.076, "scale": [0.93, 0.93, 0.93], "translate": [-0.018, 0.096, 0],
                 "rotate": 14, "tilt": [-22, 9]},
                {"extrude": 0.061, "scale": [0.9, 0.9, 0.9], "translate": [0.004, 0.114, 0],
                 "rotate": 5, "tilt": [-5, 3]},
            ],
            "cap_start": False,
        },
        # The coil is the root, so that it stays on the ground when the neck sways.
        "coil": {
            "bone": "coil",
            "base": "decagon(10)",
            "base_radius": 0.14,
            "rotation": [-133.4, -59.1, 144.6],
            "steps": [
                {"extrude": 0.13, "scale": 0.93, "translate": [0.053, 0.032, 0], "rotate": 4,
                 "tilt": [-7, 53]},
                {"extrude": 0.017, "scale": [0.96, 0.96, 0.96], "translate": [0.152, -0.002, 0],
                 "rotate": 14, "tilt": [14, 52]},
                {"extrude": -0.107, "scale": [0.96, 0.96, 0.96], "translate": [0.117, -0.065, 0],
                 "rotate": 22, "tilt": [11, 42]},
                {"extrude": -0.165, "scale": [0.96, 0.96, 0.96], "translate": [-0.018, -0.097, 0],
                 "rotate": 19, "tilt": [6, 33]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "segment": {
            "bone": "segment",
            "base": "decagon(10)",
            "base_radius": 0.115,
            "offset": [0, -0.001, 0],
            "rotation": [-14.2, -26.4, -56],
            "steps": [
                {"extrude": 0.186, "scale": 0.96, "translate": [0.043, -0.025, 0], "rotate": -3,
                 "tilt": [14, 22]},
                {"extrude": 0.131, "scale": [0.91, 0.91, 0.91], "translate": [0.079, -0.053, 0],
                 "rotate": -3, "tilt": [3, 14]},
                {"extrude": 0.1, "scale": [0.85, 0.85, 0.85], "translate": [0.09, -0.027, 0],
                 "rotate": -13, "tilt": [-14, 9]},
            ],
            "cap_start": False,
            "cap_end": False,
        },
        "tail": {
            "bone": "tail",
            "base": "decagon(10)",
            "base_radius": 0.085,
            "offset": [-0.001, 0, 0],
            "rotation": [47.3, -31.1, -33.5],
            "steps": [
                {"extrude": 0.106, "scale": 0.82, "translate": [0.016, 0.025, 0], "rotate": 5,
                 "tilt": [-28, 18]},
                {"extrude": 0.053, "scale": [0.75, 0.75, 0.75], "translate": [0.031, 0.057, 0],
                 "rotate": 6, "tilt": [-24, 20]},
                {"extrude": 0.017, "scale": [0.61, 0.61, 0.61], "translate": [0.044, 0.054, 0],
                 "rotate": 13, "tilt": [-14, 19]},
                {"extrude": -0.01, "scale": [0, 0, 0], "translate": [0.058, 0.045, 0]},
            ],
            "cap_start": False,
        },
    },
}
