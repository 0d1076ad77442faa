# A round, friendly spider on tiptoe. It is yours to change.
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
        {"bone": "cephalothorax", "head": [0, 0, 0.14], "tail": [0, 0, 0.62]},
        {"bone": "abdomen", "head": [0, -0.11, 0.34], "tail": [0, -0.5, 0.36],
         "parent": "cephalothorax"},
        {"bone": "feeler_L", "head": [-0.09, 0.06, 0.58], "tail": [-0.17, 0.06, 0.76],
         "parent": "cephalothorax"},
        {"bone": "leg_front_L", "head": [-0.11, 0.13, 0.19], "tail": [-0.141, 0.188, 0.17],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_front_L", "head": [-0.2, 0.08, 0.23], "tail": [-0.28, 0.116, 0.23],
         "parent": "cephalothorax"},
        {"bone": "leg_mid_back_L", "head": [-0.24, 0, 0.29], "tail": [-0.365, -0.018, 0.32],
         "parent": "cephalothorax"},
        {"bone": "leg_back_L", "head": [-0.17, -0.1, 0.27], "tail": [-0.258, -0.205, 0.29],
         "parent": "cephalothorax"},
        {"bone": "feeler_R", "mirror": "feeler_L"},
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
            "offset": [0, -0.17, 0.23],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.059, "scale": [1.96, 2.4]},
                {"extrude": 0.109, "scale": 1.25},
                {"extrude": 0.116, "scale": 1.02},
                {"extrude": 0.094, "scale": 0.88},
                {"extrude": 0.042, "scale": 0.8},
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
        # Feelers with beads on them.
        "feeler_L": {
            "bone": "feeler_L",
            "base": "hexagon(6)",
            "base_radius": 0.022,
            "steps": [
                {"extrude": 0.075, "scale": 0.64},
                {"extrude": 0.022, "scale": 3.27},
                {"extrude": 0.043},
                {"extrude": 0.023, "scale": 0.39},
            ],
        },
        "feeler_R": {"mirror": "feeler_L"},
        # Each leg arches up to its knee and down to the ground.
        "leg_front_L": {
            "bone": "leg_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.063, "scale": 1.08, "translate": [0.002, -0.001, 0], "tilt": [1, 2]},
                {"extrude": 0.068, "scale": [1.08, 1.08, 1.08], "translate": [0.044, -0.024, 0],
                 "tilt": [21, 45]},
                {"extrude": 0.039, "scale": [0.64, 0.64, 0.64], "translate": [0.083, -0.045, 0],
                 "tilt": [8, 21]},
            ],
            "cap_start": False,
        },
        "leg_front_R": {"mirror": "leg_front_L"},
        "leg_mid_front_L": {
            "bone": "leg_mid_front_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.08, "scale": 1.08, "tilt": [0, 19]},
                {"extrude": 0.067, "scale": [1.08, 1.08, 1.08], "translate": [0.092, -0.001, 0],
                 "tilt": [0, 49]},
                {"extrude": 0.013, "scale": [0.64, 0.64, 0.64], "translate": [0.138, 0, 0],
                 "tilt": [0, 22]},
            ],
            "cap_start": False,
        },
        "leg_mid_front_R": {"mirror": "leg_mid_front_L"},
        "leg_mid_back_L": {
            "bone": "leg_mid_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.119, "scale": 1.08, "translate": [-0.003, 0, 0], "tilt": [1, 33]},
                {"extrude": 0.064, "scale": [1.08, 1.08, 1.08], "translate": [0.147, -0.004, 0],
                 "tilt": [1, 49]},
                {"extrude": -0.026, "scale": [0.64, 0.64, 0.64], "translate": [0.191, -0.006, 0],
                 "tilt": [0, 21]},
            ],
            "cap_start": False,
        },
        "leg_mid_back_R": {"mirror": "leg_mid_back_L"},
        "leg_back_L": {
            "bone": "leg_back_L",
            "base": "hexagon(6)",
            "base_radius": 0.048,
            "steps": [
                {"extrude": 0.127, "scale": 1.08, "translate": [-0.002, 0, 0], "tilt": [4, 27]},
                {"extrude": 0.087, "scale": [1.08, 1.08, 1.08], "translate": [0.128, -0.022, 0],
                 "tilt": [6, 49]},
                {"extrude": -0.006, "scale": [0.64, 0.64, 0.64], "translate": [0.173, -0.029, 0],
                 "tilt": [1, 22]},
            ],
            "cap_start": False,
        },
        "leg_back_R": {"mirror": "leg_back_L"},
    },
}
