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
        {"bone": "leg_front_L", "head": [-0.16, 0.13, 0.24], "tail": [-0.346, 0.297, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_front_L", "head": [-0.2, 0.05, 0.27], "tail": [-0.457, 0.086, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_back_L", "head": [-0.2, -0.03, 0.29], "tail": [-0.469, -0.139, 0],
         "parent": "cephalothorax"},
        {"bone": "leg_back_L", "head": [-0.12, -0.15, 0.28], "tail": [-0.305, -0.386, 0],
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
            "rotation": [-6.7, -30.9, -19.2],
            "steps": [
                {"extrude": 0.129, "scale": 1.08, "translate": [0.003, -0.001, 0], "tilt": [1, 7]},
                {"extrude": 0.12, "scale": [1.08, 1.08, 1.08], "translate": [0.058, -0.011, 0],
                 "tilt": [8, 48]},
                {"extrude": 0.046, "scale": [0.64, 0.64, 0.64], "translate": [0.117, -0.022, 0],
                 "tilt": [3, 22]},
            ],
        },
        "leg_front_R": {"mirror": "leg_front_L"},
        "leg_mid_front_L": {
            "bone": "leg_mid_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "rotation": [0.6, -50.1, -6.6],
            "steps": [
                {"extrude": 0.13, "scale": 1.08, "translate": [-0.001, 0, 0], "tilt": [0, 23]},
                {"extrude": 0.102, "scale": [1.08, 1.08, 1.08], "translate": [0.119, 0.001, 0],
                 "tilt": [-1, 49]},
                {"extrude": 0.009, "scale": [0.64, 0.64, 0.64], "translate": [0.169, 0.002, 0],
                 "tilt": [1, 22]},
            ],
        },
        "leg_mid_front_R": {"mirror": "leg_mid_front_L"},
        "leg_mid_back_L": {
            "bone": "leg_mid_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "rotation": [-9.3, -58.6, 26.8],
            "steps": [
                {"extrude": 0.15, "scale": 1.08, "translate": [-0.003, 0, 0], "tilt": [3, 33]},
                {"extrude": 0.086, "scale": [1.08, 1.08, 1.08], "translate": [0.156, -0.015, 0],
                 "tilt": [3, 49]},
                {"extrude": -0.025, "scale": [0.64, 0.64, 0.64], "translate": [0.197, -0.019, 0],
                 "tilt": [-1, 22]},
            ],
        },
        "leg_mid_back_R": {"mirror": "leg_mid_back_L"},
        "leg_back_L": {
            "bone": "leg_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "rotation": [-16.6, -51.5, 62],
            "steps": [
                {"extrude": 0.153, "scale": 1.08, "translate": [-0.003, 0.001, 0], "tilt": [6, 29]},
                {"extrude": 0.102, "scale": [1.08, 1.08, 1.08], "translate": [0.141, -0.033, 0],
                 "tilt": [8, 49]},
                {"extrude": -0.01, "scale": [0.64, 0.64, 0.64], "translate": [0.183, -0.041, 0],
                 "tilt": [-2, 22]},
            ],
        },
        "leg_back_R": {"mirror": "leg_back_L"},
    },
}
