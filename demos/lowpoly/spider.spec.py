# A round, friendly spider in a hat. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "spider",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "cephalothorax", "head": [0, 0, 0.17], "tail": [0, 0, 0.67]},
        {"bone": "abdomen", "head": [0, -0.12, 0.38], "tail": [0, -0.5, 0.44],
         "parent": "cephalothorax"},
        {"bone": "leg_front_L", "head": [-0.1, 0.11, 0.22], "tail": [-0.157, 0.177, 0.19],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_front_L", "head": [-0.17, 0.05, 0.25], "tail": [-0.287, 0.079, 0.25],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_back_L", "head": [-0.21, -0.02, 0.31], "tail": [-0.373, -0.043, 0.37],
         "parent": "cephalothorax"},
        {"bone": "leg_back_L", "head": [-0.15, -0.1, 0.28], "tail": [-0.273, -0.21, 0.33],
         "parent": "cephalothorax"},
        {"bone": "leg_front_R", "mirror": "leg_front_L"},
        {"bone": "leg_mid_front_R", "mirror": "leg_mid_front_L"},
        {"bone": "leg_mid_back_R", "mirror": "leg_mid_back_L"},
        {"bone": "leg_back_R", "mirror": "leg_back_L"},
    ],
    "parts": {
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "cephalothorax": {
            "bone": "cephalothorax",
            "base": "polygon(14)",
            "base_radius": 0.1,
            "offset": [0, -0.16, 0.25],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.056, "scale": [2, 2.52]},
                {"extrude": 0.104, "scale": 1.25},
                {"extrude": 0.11, "scale": 1.02},
                {"extrude": 0.09, "scale": 0.88},
                {"extrude": 0.04, "scale": 0.8},
            ],
        },
        # A plump abdomen, held high.
        "abdomen": {
            "bone": "abdomen",
            "base": "decagon(10)",
            "base_radius": 0.12,
            "steps": [
                {"extrude": 0.08, "scale": 1.5},
                {"extrude": 0.12, "scale": 1.22},
                {"extrude": 0.12, "scale": 0.82},
                {"extrude": 0.08, "scale": 0.44},
            ],
        },
        # A top hat, worn at an angle.
        "hat": {
            "bone": "cephalothorax",
            "base": "decagon(10)",
            "base_radius": 0.155,
            "offset": [0.085, 0.05, 0.48],
            "rotation": [0, 15.6, 0],
            "steps": [
                {"extrude": 0.025},
                {"extrude": 0.005, "scale": 0.55},
                {"extrude": 0.15, "scale": 1.27},
            ],
        },
        # Each leg arches up to its knee and down to the ground.
        "leg_front_L": {
            "bone": "leg_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.085, "scale": 1.08, "translate": [0.003, 0, 0], "tilt": [0, 1]},
                {"extrude": 0.089, "scale": [1.08, 1.08, 1.08], "translate": [0.047, -0.018, 0],
                 "tilt": [15, 46]},
                {"extrude": 0.048, "scale": [0.64, 0.64, 0.64], "translate": [0.097, -0.037, 0],
                 "tilt": [7, 21]},
            ],
        },
        "leg_front_R": {"mirror": "leg_front_L"},
        "leg_mid_front_L": {
            "bone": "leg_mid_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.11, "scale": 1.08, "tilt": [0, 19]},
                {"extrude": 0.092, "scale": [1.08, 1.08, 1.08], "translate": [0.1, 0, 0],
                 "tilt": [0, 49]},
                {"extrude": 0.018, "scale": [0.64, 0.64, 0.64], "translate": [0.15, 0, 0],
                 "tilt": [0, 22]},
            ],
        },
        "leg_mid_front_R": {"mirror": "leg_mid_front_L"},
        "leg_mid_back_L": {
            "bone": "leg_mid_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.161, "scale": 1.08, "translate": [-0.005, 0, 0], "tilt": [2, 39]},
                {"extrude": 0.068, "scale": [1.08, 1.08, 1.08], "translate": [0.182, -0.008, 0],
                 "tilt": [1, 49]},
                {"extrude": -0.053, "scale": [0.64, 0.64, 0.64], "translate": [0.217, -0.011, 0],
                 "tilt": [-5, 22]},
            ],
        },
        "leg_mid_back_R": {"mirror": "leg_mid_back_L"},
        "leg_back_L": {
            "bone": "leg_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.158, "scale": 1.08, "translate": [-0.004, 0.001, 0], "tilt": [9, 35]},
                {"extrude": 0.082, "scale": [1.08, 1.08, 1.08], "translate": [0.157, -0.042, 0],
                 "tilt": [7, 49]},
                {"extrude": -0.034, "scale": [0.64, 0.64, 0.64], "translate": [0.19, -0.049, 0],
                 "tilt": [-8, 24]},
            ],
        },
        "leg_back_R": {"mirror": "leg_back_L"},
    },
}
