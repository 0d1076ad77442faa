# A fox cub with tall ears and a brush of a tail. It is yours to change.
#
# Lengths are metres and angles degrees; +Z is up, +Y is forward and _L lies at -X. A part is a
# tube: each step copies the last ring, moves it along by "extrude" and multiplies it by "scale".
# Where two parts meet with no caps, their rings are the same and weld: change both together.
#
#     mien mesh FILE.spec.py --strict -o FILE.glb
#     mien render --character FILE.spec.py --framing whole -o FILE.png
SPEC = {
    "name": "quadruped",
    "tri_budget": 700,
    "skeleton": [
        {"bone": "pelvis", "head": [0, -0.31, 0.245], "tail": [0, -0.17, 0.245]},
        {"bone": "spine", "head": [0, -0.17, 0.245], "tail": [0, -0.04, 0.245], "parent": "pelvis"},
        {"bone": "chest", "head": [0, -0.04, 0.245], "tail": [0, 0.14, 0.245], "parent": "spine"},
        {"bone": "neck", "head": [0, 0.04, 0.3], "tail": [0, 0.08, 0.37], "parent": "chest"},
        {"bone": "head", "head": [0, 0.08, 0.37], "tail": [0, 0.08, 0.85], "parent": "neck"},
        {"bone": "tail", "head": [0, -0.26, 0.26], "tail": [0.16, -0.5, 0.32], "parent": "pelvis"},
        {"bone": "ear_L", "head": [-0.17, 0.08, 0.78], "tail": [-0.29, 0.08, 1.06],
         "parent": "head"},
        {"bone": "front_leg_upper_L", "head": [-0.068, 0.05, 0.24], "tail": [-0.094, 0.05, 0.1],
         "parent": "chest"},
        {"bone": "front_leg_lower_L", "head": [-0.094, 0.05, 0.1], "tail": [-0.094, 0.05, 0],
         "parent": "front_leg_upper_L"},
        {"bone": "back_leg_upper_L", "head": [-0.068, -0.19, 0.24], "tail": [-0.115, -0.19, 0.1],
         "parent": "pelvis"},
        {"bone": "back_leg_lower_L", "head": [-0.115, -0.19, 0.1], "tail": [-0.115, -0.19, 0],
         "parent": "back_leg_upper_L"},
        {"bone": "ear_R", "mirror": "ear_L"},
        {"bone": "front_leg_upper_R", "mirror": "front_leg_upper_L"},
        {"bone": "front_leg_lower_R", "mirror": "front_leg_lower_L"},
        {"bone": "back_leg_upper_R", "mirror": "back_leg_upper_L"},
        {"bone": "back_leg_lower_R", "mirror": "back_leg_lower_L"},
    ],
    "parts": {
        # The body runs from rump to chest.
        "pelvis": {
            "bone": "pelvis",
            "base": "decagon(10)",
            "base_radius": 0.08,
            "steps": [
                {"extrude": 0.05, "scale": 1.75},
                {"extrude": 0.09, "scale": 1.143},
            ],
            "cap_end": False,
        },
        "spine": {
            "bone": "spine",
            "base": "decagon(10)",
            "base_radius": 0.16,
            "steps": [{"extrude": 0.13, "scale": 1.031}],
            "cap_start": False,
            "cap_end": False,
        },
        "chest": {
            "bone": "chest",
            "base": "decagon(10)",
            "base_radius": 0.165,
            "steps": [
                {"extrude": 0.13, "scale": 0.94, "translate": [0, 0.01, 0]},
                {"extrude": 0.08, "scale": [0.45, 0.52], "translate": [0, 0.01, 0]},
            ],
            "cap_start": False,
        },
        # The head is built from back to front, so that its last cap is a flat place for the face.
        "head": {
            "bone": "head",
            "base": "polygon(14)",
            "base_radius": 0.11,
            "offset": [0, -0.22, 0.22],
            "rotation": [-90, 90, 0],
            "steps": [
                {"extrude": 0.062, "scale": [1.89, 2.47]},
                {"extrude": 0.114, "scale": 1.25},
                {"extrude": 0.121, "scale": 1.02},
                {"extrude": 0.099, "scale": 0.88},
                {"extrude": 0.044, "scale": 0.8},
            ],
        },
        # An ear is a triangle that widens to its rim and then sinks in.
        "ear_L": {
            "bone": "ear_L",
            "base": "triangle(3)",
            "base_radius": 0.1,
            "offset": [0.003, -0.06, 0.018],
            "rotation": [90, -3.4, 180],
            "steps": [
                {"extrude": 0.12, "scale": [2.05, 2.4], "translate": [0, 0.03, 0]},
                {"extrude": 0.01, "scale": [0.61, 0.62], "translate": [0, 0.005, 0]},
                {"extrude": -0.045, "scale": 0.24, "translate": [0, -0.01, 0]},
            ],
        },
        "ear_R": {"mirror": "ear_L"},
        # Tufts of fur.
        "cheeks": {
            "bone": "head",
            "base": "square(4)",
            "base_radius": 0.17,
            "steps": [{"extrude": 0.205, "scale": 0.07}],
            "instances": [
                {"position": [0.2, 0.02, 0.185], "rotation": [180, 70, 180]},
                {"position": [-0.2, 0.02, 0.185], "rotation": [180, -70, 180]},
            ],
        },
        # The tail curls to one side, where it shows from the front.
        "tail": {
            "bone": "tail",
            "base": "decagon(10)",
            "base_radius": 0.04,
            "steps": [
                {"extrude": 0.147, "scale": 2.12, "translate": [-0.032, -0.001, 0],
                 "tilt": [-4, -4]},
                {"extrude": 0.158, "scale": [1.59, 1.59, 1.59], "translate": [0.014, 0.051, 0],
                 "tilt": [-19, 28]},
                {"extrude": 0.119, "scale": [0.85, 0.85, 0.85], "translate": [0.1, 0.079, 0],
                 "tilt": [-6, 34]},
                {"extrude": 0.041, "scale": [0.1, 0.1, 0.1], "translate": [0.198, 0.075, 0],
                 "tilt": [18, 28]},
            ],
        },
        # Front legs.
        "front_leg_upper_L": {
            "bone": "front_leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.066,
            "rotation": [0, 10.5, 0],
            "steps": [{"extrude": 0.14, "scale": 0.879, "translate": [-0.026, 0, 0]}],
            "cap_end": False,
        },
        "front_leg_upper_R": {"mirror": "front_leg_upper_L"},
        "front_leg_lower_L": {
            "bone": "front_leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.058,
            "steps": [
                {"extrude": 0.03, "scale": 0.97},
                {"extrude": 0.03, "scale": [1.28, 1.51], "translate": [0, 0.02, 0]},
                {"extrude": 0.04, "scale": [1, 1.04], "translate": [0, 0.002, 0]},
            ],
            "cap_start": False,
        },
        "front_leg_lower_R": {"mirror": "front_leg_lower_L"},
        # Back legs.
        "back_leg_upper_L": {
            "bone": "back_leg_upper_L",
            "base": "hexagon(6)",
            "base_radius": 0.085,
            "rotation": [0, 18.6, 0],
            "steps": [{"extrude": 0.14, "scale": 0.682, "translate": [-0.047, 0, 0]}],
            "cap_end": False,
        },
        "back_leg_upper_R": {"mirror": "back_leg_upper_L"},
        "back_leg_lower_L": {
            "bone": "back_leg_lower_L",
            "base": "hexagon(6)",
            "base_radius": 0.058,
            "steps": [
                {"extrude": 0.03, "scale": 0.97},
                {"extrude": 0.03, "scale": [1.28, 1.51], "translate": [0, 0.02, 0]},
                {"extrude": 0.04, "scale": [1, 1.04], "translate": [0, 0.002, 0]},
            ],
            "cap_start": False,
        },
        "back_leg_lower_R": {"mirror": "back_leg_lower_L"},
    },
}
