"""Sorrel's motions, expressions and physics. Their names are ones that `mien import` knows."""

from dataclasses import dataclass

Json = dict[str, object]
# A constant, or values by their times in seconds.
Curve = float | dict[float, float]

# A name stands for both sides when it has a "*" in place of L or R.
EXPRESSIONS: dict[str, dict[str, float]] = {
    "neutral": {},
    "focused": {"Eye*Open": 0.85, "Brow*Y": -0.7, "Brow*Angle": -0.5, "Ear*": 0.8},
    "happy": {
        "Eye*Open": 0, "Eye*Smile": 1, "Brow*Y": 0.3, "MouthForm": 1, "Cheek": 0.6, "Ear*": 0.4,
    },
    "concerned": {
        "Brow*Y": 0.1, "Brow*Angle": 0.9, "MouthForm": -0.85, "EyeBallForm": 0.6, "Ear*": -0.6,
    },
    "confused": {
        "EyeLOpen": 1.15, "EyeROpen": 0.8, "BrowLY": 1, "BrowRY": -0.4, "BrowRAngle": -0.3,
        "MouthForm": -0.55, "EyeBallForm": -0.4, "EarL": 0.6, "EarR": -0.8, "AngleZ": -12,
    },
    "annoyed": {
        "Eye*Open": 0.7, "Brow*Y": -0.9, "Brow*Angle": -1, "MouthForm": -1, "Ear*": -0.4,
        "EyeBallForm": -0.3,
    },
    "embarrassed": {
        "Eye*Open": 0.88, "Eye*Smile": 0.5, "Brow*Angle": 0.7, "EyeBallX": -0.7, "EyeBallY": -0.4,
        "Cheek": 1, "Sweat": 1, "Ear*": -0.8, "AngleX": 8, "AngleY": -8,
    },
    "sad": {
        "Eye*Open": 0.75, "Brow*Y": -0.2, "Brow*Angle": 1, "MouthForm": -1.6, "EyeBallY": -0.5,
        "EyeBallForm": 0.8, "Ear*": -1, "AngleY": -18, "AngleZ": -5,
    },
    "angry": {
        "Eye*Open": 0.88, "Brow*Y": -1, "Brow*Angle": -1, "MouthForm": -1.6, "MouthOpenY": 0.45,
        "EyeBallY": 0.3, "EyeBallForm": -0.6, "Ear*": -0.8, "AngleY": -11,
    },
    "surprised": {
        "Eye*Open": 1.3, "Brow*Y": 1, "MouthForm": -1.2, "MouthOpenY": 0.8, "EyeBallForm": -0.5,
        "Ear*": 1, "AngleY": 9,
    },
    "scared": {
        "Eye*Open": 1.3, "Brow*Y": 0.6, "Brow*Angle": 1, "MouthForm": -1.6, "MouthOpenY": 0.35,
        "EyeBallX": 0.55, "EyeBallForm": -1, "Sweat": 1, "Ear*": -1, "AngleX": -16, "AngleY": -10,
    },
    "laughing": {
        "Eye*Open": 0, "Eye*Smile": 1, "Brow*Y": 0.5, "MouthForm": 1, "MouthOpenY": 0.9,
        "Cheek": 0.6, "Ear*": -0.3, "AngleY": 18, "AngleZ": -8,
    },
    "love": {
        "Eye*Open": 0.9, "Eye*Smile": 0.6, "Brow*Y": 0.3, "Brow*Angle": 0.6, "MouthForm": 1,
        "MouthOpenY": 0.2, "EyeBallForm": 1, "Cheek": 1, "Ear*": -0.4, "AngleZ": 22,
    },
    "excited": {
        "Eye*Open": 1.25, "Brow*Y": 0.8, "MouthForm": 1, "MouthOpenY": 0.75, "EyeBallForm": 0.7,
        "Cheek": 0.7, "Ear*": 1, "AngleY": 7, "AngleZ": -6,
    },
    "proud": {
        "Eye*Open": 0, "Brow*Y": 0.3, "Brow*Angle": -0.5, "MouthForm": 1, "Ear*": 0.8,
        "AngleX": 14, "AngleY": 26, "BodyAngleY": 8,
    },
    "playful": {
        "EyeLOpen": 0, "EyeLSmile": 1, "BrowLY": -0.3, "BrowRY": 0.7, "MouthForm": 1,
        "MouthOpenY": 0.35, "Cheek": 0.4, "EarL": -0.6, "EarR": 0.8, "AngleZ": -18,
    },
    "sleepy": {
        "Eye*Open": 0.2, "Brow*Y": -0.2, "Brow*Angle": 0.5, "MouthForm": -0.8, "MouthOpenY": 0.3,
        "Ear*": -0.9, "AngleY": -14, "AngleZ": 16,
    },
}


@dataclass
class Motion:
    duration: float
    curves: dict[str, Curve]
    loops: bool = False
    shows_palm: bool = False


def swing(start: float, end: float, count: int, first: float, second: float) -> dict[float, float]:
    """Goes from one value to the other, `count` times in all."""
    return {start + (end - start) * i / count: (first, second)[i % 2] for i in range(count + 1)}


def hold(value: float, start: float, end: float, duration: float) -> dict[float, float]:
    return {0: 0, start: value, end: value, duration: 0}


MOTIONS = {
    "Idle": Motion(9, loops=True, curves={
        "AngleX": {0: 0, 1.6: 0, 2.4: 11, 4: 13, 4.9: -7, 6.6: -9, 7.6: 0, 9: 0},
        "AngleY": {0: 0, 1.6: 0, 2.4: 4, 4: 3, 4.5: -2, 5.2: 2, 7.6: 0, 9: 0},
        "AngleZ": {0: 0, 2.8: 6, 5.8: -6, 9: 0},
        "BodyAngleX": {0: 0, 1.8: 0, 3.4: 3, 6.2: -2, 9: 0},
        "EyeBallX": {0: 0, 1.5: 0, 1.7: 0.5, 3.9: 0.3, 4.1: -0.5, 6.5: -0.3, 6.7: 0, 9: 0},
        "EarL": {0: 0, 1.1: 0, 1.2: -0.45, 1.35: 0.3, 1.45: -0.2, 1.7: 0, 9: 0},
        "EarR": {0: 0, 7.6: 0, 7.7: -0.45, 7.85: 0.3, 8.1: 0, 9: 0},
        "Tail": swing(0, 9, 6, -0.3, 0.4),
        "MouthForm": 0.2,
    }),
    "Listen": Motion(4, loops=True, curves={
        "AngleZ": {0: 18, 2: 22, 4: 18},
        "AngleX": -6,
        "AngleY": {0: 2, 1.2: 2, 1.5: -7, 1.85: 3, 2.1: -3, 2.5: 2, 4: 2},
        "BodyAngleZ": 3,
        "EyeBallX": 0.2,
        "EyeBallForm": 0.5,
        "Brow*Y": 0.5,
        "EarL": 1,
        "EarR": {0: 1, 3: 1, 3.12: 0.3, 3.3: 1, 4: 1},
        "Tail": swing(0, 4, 2, 0, 0.5),
    }),
    "Think": Motion(5, loops=True, curves={
        "ArmL": 0.5,
        "HandL": {0: 0, **swing(0.6, 1.8, 6, 0, 0.16), 5: 0},
        "AngleX": {0: -15, 2.2: -18, 3: -6, 4.2: -8, 5: -15},
        "AngleY": swing(0, 5, 2, 13, 17),
        "AngleZ": swing(0, 5, 2, -12, -5),
        "EyeBallX": {0: -0.8, 2.2: -0.8, 2.4: 0.6, 4.2: 0.6, 4.4: -0.8, 5: -0.8},
        "EyeBallY": 0.8,
        "BrowLY": 0.8,
        "MouthForm": -0.45,
        "EarL": -0.4,
        "EarR": 0.5,
        "Tail": swing(0, 5, 4, -0.4, 0.3),
    }),
    "Work": Motion(3.2, loops=True, curves={
        "AngleX": {0: -16, 1.3: -3, 1.6: -16, 2.9: -3, 3.2: -16},
        "AngleY": {0: -21, 2.9: -25, 3.2: -21},
        "AngleZ": -4,
        "BodyAngleY": -3,
        "EyeBallX": {0: -0.7, 1.3: 0.4, 1.45: -0.7, 2.9: 0.4, 3.05: -0.7, 3.2: -0.7},
        "EyeBallY": -0.9,
        "HandL": swing(0, 3.2, 8, 0, 0.35),
        "Tail": swing(0, 3.2, 4, -0.2, 0.2),
    }),
    "Wait": Motion(3, loops=True, shows_palm=True, curves={
        "ArmL": 1,
        "HandL": {0: 0, **swing(1.6, 2.6, 4, 0, 0.35), 3: 0},
        "AngleZ": swing(0, 3, 2, -14, -9),
        "AngleY": 5,
        "BodyAngleY": {0: 2, 1.5: 2, 1.8: 6, 2.3: 2, 3: 2},
        "BodyAngleZ": -3,
        "Brow*Y": 0.9,
        "Ear*": 0.7,
        "Tail": swing(0, 3, 2, 0.5, -0.2),
    }),
    "Speak": Motion(4, loops=True, curves={
        "AngleX": {0: 5, 1: 8, 2.2: -7, 3.2: -2, 4: 5},
        "AngleY": {0: 4, 0.4: -4, 0.9: 6, 1.6: 0, 2: 7, 2.4: -5, 3: 3, 3.5: -1, 4: 4},
        "AngleZ": swing(0, 4, 2, 6, -6),
        "BodyAngleX": swing(0, 4, 2, 3, -2),
        "Brow*Y": {0: 0.4, 0.6: 0, 1.6: 0, 2: 0.7, 2.8: 0, 4: 0.4},
        "HandL": {0: 0.8, 0.5: 0.1, 1.5: 0.2, 2: 1, 2.5: 0.1, 3.3: 0.1, 4: 0.8},
        "MouthForm": 0.4,
        "Tail": swing(0, 4, 4, -0.3, 0.4),
    }),
    "Success": Motion(3, {
        "AngleY": {0: 6, 0.15: -6, 0.45: 16, 0.9: 6, 3: 8},
        "AngleZ": {0: 8, 0.5: 14, 1.4: 4, 3: 8},
        "BodyAngleY": {0: 0, 0.15: -5, 0.42: 9, 0.75: -1, 1: 2, 3: 2},
        "Eye*Open": 0,
        "Eye*Smile": 1,
        "Brow*Y": 0.5,
        "MouthForm": 1,
        "MouthOpenY": {0: 0.8, 0.4: 1, 1.4: 0.7, 3: 0.7},
        "Cheek": 0.7,
        "Sparkle": swing(0, 3, 6, 1, 0.7),
        "Tail": swing(0, 3, 10, 0.9, -0.7),
    }),
    "Error": Motion(3, {
        "AngleX": {0: -4, 0.5: -4, 0.85: 9, 1.25: -9, 1.7: 2, 2.3: -4, 3: -4},
        "AngleY": {0: -12, 0.7: -20, 3: -12},
        "BodyAngleY": {0: -4, 0.8: -9, 3: -6},
        "Eye*Open": {0: 0.95, 0.4: 0.95, 0.65: 0, 1.5: 0, 1.9: 0.95, 3: 0.95},
        "EyeBallForm": 0.6,
        "Brow*Angle": 1,
        "MouthForm": -1,
        "Ear*": {0: -0.85, 0.7: -1, 3: -0.85},
        "Sweat": 1,
        "Tail": {0: -0.5, 1: -1, 3: -1},
    }),
    "Nod": Motion(1.3, {
        "AngleY": {0: 0, 0.14: 7, 0.38: -27, 0.62: 5, 0.86: -17, 1.3: 0},
        "BodyAngleY": {0: 0, 0.18: 1, 0.44: -4, 0.68: 0, 0.92: -2, 1.3: 0},
        "Eye*Open": {0: 1, 0.16: 1, 0.36: 0, 0.86: 0, 1.1: 1, 1.3: 1},
        "MouthForm": hold(0.8, 0.3, 1, 1.3),
    }),
    "ShakeHead": Motion(1.5, {
        "AngleX": {0: 0, 0.2: -20, 0.46: 26, 0.74: -22, 1.02: 13, 1.5: 0},
        "AngleY": hold(-6, 0.3, 1, 1.5),
        "BodyAngleX": {0: 0, 0.28: -2, 0.54: 3, 0.82: -2, 1.1: 1, 1.5: 0},
        "Eye*Open": {0: 1, 0.2: 0, 1: 0, 1.25: 1, 1.5: 1},
        "Brow*Angle": hold(0.6, 0.2, 1.1, 1.5),
        "MouthForm": hold(-0.8, 0.2, 1.1, 1.5),
    }),
    "Wave": Motion(2.4, shows_palm=True, curves={
        "ArmL": hold(1, 0.45, 1.8, 2.4),
        "HandL": {0: 0, 0.3: -0.4, **swing(0.55, 1.75, 5, 1, -0.4), 2.4: 0},
        "AngleZ": {0: 0, 0.5: -16, 1.7: -12, 2.4: 0},
        "AngleX": hold(6, 0.5, 1.7, 2.4),
        "BodyAngleZ": {0: 0, 0.55: -5, 1.7: -3, 2.4: 0},
        "Eye*Smile": hold(1, 0.3, 1.9, 2.4),
        "Brow*Y": hold(0.7, 0.3, 1.8, 2.4),
        "MouthForm": hold(1, 0.3, 1.9, 2.4),
        "MouthOpenY": hold(0.6, 0.4, 1.4, 2.4),
        "Ear*": hold(0.6, 0.4, 1.8, 2.4),
        "Tail": {0: 0, **swing(0.3, 1.9, 4, 0.8, -0.5), 2.4: 0},
    }),
    "LookAtUser": Motion(1.8, {
        "AngleY": {0: 0, 0.15: -5, 0.4: 7, 1.3: 5, 1.8: 0},
        "AngleX": 0,
        "AngleZ": hold(8, 0.5, 1.3, 1.8),
        "BodyAngleY": {0: 0, 0.15: -2, 0.4: 5, 1.3: 4, 1.8: 0},
        "Eye*Open": {0: 1, 0.12: 0, 0.34: 1.25, 1.3: 1.2, 1.8: 1},
        "EyeBallX": 0,
        "EyeBallY": 0,
        "EyeBallForm": hold(1, 0.4, 1.3, 1.8),
        "Brow*Y": hold(1, 0.35, 1.3, 1.8),
        "Ear*": hold(1, 0.3, 1.3, 1.8),
    }),
    "Celebrate": Motion(2.4, shows_palm=True, curves={
        "ArmL": hold(1, 0.45, 1.8, 2.4),
        "HandL": {0: 0, **swing(0.5, 1.7, 4, 0.6, -0.4), 2.4: 0},
        "BodyAngleY": {0: 0, **swing(0.2, 1.7, 5, -8, 10), 2.05: -2, 2.4: 0},
        "BodyAngleZ": {0: 0, 0.5: -6, 1.1: 6, 1.7: -5, 2.4: 0},
        "AngleY": {0: 0, 0.22: -12, **swing(0.55, 1.75, 4, 18, 2), 2.4: 0},
        "AngleZ": {0: 0, 0.58: -14, 1.18: 12, 1.78: -10, 2.4: 0},
        "Eye*Open": {0: 1, 0.2: 0, 1.95: 0, 2.2: 1, 2.4: 1},
        "Eye*Smile": hold(1, 0.15, 2.1, 2.4),
        "Brow*Y": hold(0.8, 0.4, 1.9, 2.4),
        "MouthForm": hold(1, 0.2, 2, 2.4),
        "MouthOpenY": hold(1, 0.45, 1.8, 2.4),
        "Cheek": hold(1, 0.4, 1.9, 2.4),
        "Sparkle": {0: 0, 0.25: 0, **swing(0.5, 1.7, 4, 1, 0.6), 2.2: 0, 2.4: 0},
        "Tail": {0: 0, **swing(0.25, 2, 7, -0.8, 1), 2.4: 0},
    }),
}

# The parameter that swings, its pendulum's length and mobility, and the weights of what shakes it.
PENDULUMS: list[tuple[str, float, float, dict[str, float]]] = [
    ("EarSwayL", 7, 0.88, {"AngleX": 50, "AngleY": -35, "AngleZ": 50, "BodyAngleY": -35}),
    ("EarSwayR", 8, 0.88, {"AngleX": 50, "AngleY": 35, "AngleZ": 50, "BodyAngleY": 35}),
    ("HairFront", 5, 0.9, {"AngleX": 70, "AngleZ": 60, "BodyAngleZ": 40}),
    ("Scarf", 10, 0.93, {"BodyAngleX": 70, "BodyAngleZ": 80, "BodyAngleY": 25, "AngleX": 20}),
    ("TailSway", 15, 0.92, {"BodyAngleX": 60, "BodyAngleZ": 60, "Tail": 40}),
]


def ids(name: str) -> list[str]:
    return [f"Param{name.replace('*', side)}" for side in ("LR" if "*" in name else "L")]


def expression_json(values: dict[str, float]) -> Json:
    parameters = [
        {"Id": id, "Value": value, "Blend": "Multiply" if name.endswith("Open") else "Add"}
        for name, value in values.items()
        for id in ids(name)
    ]
    return {
        "Type": "Live2D Expression", "FadeInTime": 0.3, "FadeOutTime": 0.3, "Parameters": parameters
    }


def segments(curve: Curve, duration: float) -> list[float]:
    """Béziers that ease out of each key and into the next."""
    keys = sorted((curve if isinstance(curve, dict) else {0: curve, duration: curve}).items())
    numbers = list(keys[0])
    for (start, first), (end, second) in zip(keys, keys[1:]):
        third = (end - start) / 3
        numbers += [1, start + third, first, end - third, second, end, second]
    return [round(number, 3) for number in numbers]


def motion_json(motion: Motion) -> Json:
    tracks = [("Parameter", id, curve) for name, curve in motion.curves.items() for id in ids(name)]
    tracks.append(("PartOpacity", "PartArmRest", int(not motion.shows_palm)))
    tracks.append(("PartOpacity", "PartArmWave", int(motion.shows_palm)))
    numbers = [segments(curve, motion.duration) for _, _, curve in tracks]
    count = sum(len(each) // 7 for each in numbers)
    meta = {
        "Duration": motion.duration, "Fps": 30, "Loop": motion.loops, "AreBeziersRestricted": True,
        "FadeInTime": 0.5 if motion.loops else 0.25, "FadeOutTime": 0.5 if motion.loops else 0.3,
        "CurveCount": len(tracks), "TotalSegmentCount": count,
        "TotalPointCount": len(tracks) + 3 * count,
    }
    curves = [
        {"Target": target, "Id": id, "Segments": each}
        for (target, id, _), each in zip(tracks, numbers)
    ]
    return {"Version": 3, "Meta": meta, "Curves": curves}


def pendulum_json(name: str, length: float, mobility: float, inputs: dict[str, float]) -> Json:
    limits = {"Minimum": -10, "Default": 0, "Maximum": 10}
    return {
        "Id": name,
        "Input": [
            {
                "Source": {"Target": "Parameter", "Id": f"Param{source}"},
                "Weight": abs(weight), "Type": "X", "Reflect": weight < 0,
            }
            for source, weight in inputs.items()
        ],
        "Output": [
            {
                "Destination": {"Target": "Parameter", "Id": f"Param{name}"},
                "VertexIndex": 1, "Scale": 1.4, "Weight": 100, "Type": "Angle", "Reflect": False,
            }
        ],
        "Vertices": [
            {
                "Position": {"X": 0, "Y": radius},
                "Mobility": mobility, "Delay": 0.9, "Acceleration": 1.3, "Radius": radius,
            }
            for radius in (0, length)
        ],
        "Normalization": {"Position": limits, "Angle": limits},
    }


def physics_json() -> Json:
    meta = {
        "PhysicsSettingCount": len(PENDULUMS),
        "TotalInputCount": sum(len(inputs) for *_, inputs in PENDULUMS),
        "TotalOutputCount": len(PENDULUMS),
        "VertexCount": 2 * len(PENDULUMS),
        "Fps": 60,
        "EffectiveForces": {"Gravity": {"X": 0, "Y": -1}, "Wind": {"X": 0, "Y": 0}},
    }
    settings = [pendulum_json(*pendulum) for pendulum in PENDULUMS]
    return {"Version": 3, "Meta": meta, "PhysicsSettings": settings}
