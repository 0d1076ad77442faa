"""Sorrel's rig. All geometry is in the drawing's units, and says where a point at rest goes.

What she has two of is drawn once, on her left, which is the right of the picture.
"""

from cmath import rect
from dataclasses import dataclass, replace
from math import copysign, cos, pi, radians, sin
from typing import Callable, Sequence

from atlas import Atlas, Box
from rigkit import (
    Axes, Deformer, Form, Mesh, Model, Parameter, Part, Point, Rotation, Warp, forms_over, grid,
    grid_triangles,
)

WIDTH, HEIGHT = 1000, 1160
MIDDLE = WIDTH / 2
PIXELS_PER_UNIT = 1000

NECK = (MIDDLE, 650)
HIPS = (MIDDLE, 1120)
SHOULDER = (630, 768)
ELBOW = (696, 936)
# The elbow, the angle and the scale, by how far the arm is lifted.
FOREARM = {0: (ELBOW, 0, 1), 0.5: ((670, 836), 66, 1.14), 1: ((752, 846), 118, 1.08)}
EYE = (616, 472)
EYE_RADII = (52, 58)
# The handle and the end of half the lips, by the mouth's form.
LIP: dict[float, tuple[Point, Point]] = {
    -1: ((522, 594), (536, 614)), 0: ((522, 618), (548, 600)), 1: ((528, 622), (555, 589)),
}
LASH_CELLS, LIP_CELLS = 16, 10

HEAD_BOX = Box(140, 40, 860, 720)
SIGNED = (-1, 0, 1)
TURNS = (-30, 0, 30)
LEANS = (-10, 0, 10)

# Takes a point and a key of each axis.
Move = Callable[..., Point]


def stay(point: Point, *keys: float) -> Point:
    return point


def on_side(side: str) -> Callable[[Point], Point]:
    return lambda point: point if side == "L" else (WIDTH - point[0], point[1])


def shift(point: Point, x: float, y: float) -> Point:
    return (point[0] + x, point[1] + y)


def spin(point: Point, pivot: Point, degrees: float, scale: float = 1) -> Point:
    """Clockwise."""
    arm = (complex(*point) - complex(*pivot)) * rect(scale, radians(degrees))
    return shift(pivot, arm.real, arm.imag)


def bend(point: Point, root: Point, length: float, degrees: float) -> Point:
    """Turns a point the more, the farther it is from the root."""
    return spin(point, root, degrees * abs(complex(*point) - complex(*root)) / length)


def fade_in(amount: float) -> float:
    return amount


def ramp(value: float, start: float, end: float) -> float:
    return min(max((value - start) / (end - start), 0), 1)


def turn_head(point: Point, x: float, y: float, depth: float, roundness: float) -> Point:
    """Slides a layer by its depth, and the middle of a round one further than its rim."""
    across, down = (point[0] - MIDDLE) / 330, (point[1] - 480) / 250
    reach = depth + roundness * max(1 - across**2, 0) * max(1 - down**2 / 1.4, 0)
    narrowing = 0.05 * abs(x) / 30 * (point[0] - MIDDLE)
    return shift(point, reach * x / 30 - narrowing, -0.68 * reach * y / 30)


def lean_body(point: Point, x: float, y: float, z: float, breath: float) -> Point:
    height = ramp(point[1], HIPS[1], 720)
    front = max(1 - ((point[0] - MIDDLE) / 250) ** 2, 0)
    swell = 0.014 * breath * height * (point[0] - MIDDLE)
    moved = shift(point, x * (1.2 * height + 1.8 * front) + swell, -height * (2.6 * y + 7 * breath))
    return spin(moved, HIPS, 0.55 * z * height)


def close_eye(point: Point, opening: float, smile: float) -> Point:
    """Flattens the eye onto a line, which sags in sleep and arches in a smile."""
    across = (point[0] - EYE[0]) / EYE_RADII[0]
    line = EYE[1] + 14 + (20 - 54 * smile) * (1 - across**2)
    rise = point[1] - EYE[1]
    if opening > 1:
        return (point[0], point[1] + (opening - 1) * (0.45 * rise - 10))
    lifted = point[1] - smile * 0.3 * max(rise, 0) * (1 - across**2 / 2)
    return (point[0], line + (lifted - line) * opening)


def ribbon(
    line: Callable[[float], Point], cells: int, overhang: float, above: float, below: float
) -> list[Point]:
    """A strip along a line from 0 to 1, so that a stroke keeps its width however it is bent."""
    alongs = [step / (cells - 2) for step in range(cells - 1)]
    spine = [complex(*line(along)) for along in alongs]
    steps = [complex(*line(along + 0.01)) - complex(*line(along - 0.01)) for along in alongs]
    ways = [step / abs(step) for step in (steps[0], *steps, steps[-1])]
    spine = [spine[0] - overhang * ways[0], *spine, spine[-1] + overhang * ways[-1]]
    edges = [at + side * way * 1j for side in (-above, below) for at, way in zip(spine, ways)]
    return [(edge.real, edge.imag) for edge in edges]


def lash_points(opening: float = 1, smile: float = 0, slant: float = 0) -> list[Point]:
    def rim(along: float) -> Point:
        angle = 0.2 + (pi - 0.4) * along
        at = (EYE[0] - EYE_RADII[0] * cos(angle), EYE[1] - EYE_RADII[1] * sin(angle))
        return slant_eye(close_eye(at, opening, smile), opening, slant)

    return ribbon(rim, LASH_CELLS, 22, 18, 12)


def slant_eye(point: Point, opening: float, slant: float) -> Point:
    """The lid follows the brow: down at the nose in anger, and at the temple in worry."""
    across = (point[0] - EYE[0]) / EYE_RADII[0]
    above = max(EYE[1] - point[1], 0) / EYE_RADII[1]
    return shift(point, 0, min(opening, 1) * above * (17 * slant * across + 9 * abs(slant)))


def lip_line(along: float, form: float) -> Point:
    start, handle, end = (complex(*point) for point in ((MIDDLE, 594), *LIP[form]))
    at = (1 - along) ** 2 * start + 2 * along * (1 - along) * handle + along**2 * end
    return (at.real, at.imag)


def lip_points(form: float = 0) -> list[Point]:
    return ribbon(lambda along: lip_line(along, form), LIP_CELLS, 9, 9, 9)


def open_mouth(point: Point, form: float, opening: float) -> Point:
    """Its top follows the lips, and its bottom stays round."""
    across = point[0] - MIDDLE
    along = abs(across) / 48
    rest, lip = lip_line(along, 0), lip_line(along, form)
    x = MIDDLE + copysign(lip[0] - MIDDLE, across) + across - copysign(rest[0] - MIDDLE, across)
    under_lip = lip[1] + (point[1] - rest[1]) * opening
    on_jaw = 606 + (point[1] - 606) * opening
    hang = ramp(point[1], rest[1], 645) * ramp(opening, 0, 0.35)
    return (x, under_lip + (on_jaw - under_lip) * hang)


def hold_forearm(lift: float, wave: float) -> Form:
    elbow, angle, scale = FOREARM[lift]
    return Form(origin=elbow, angle=angle + 20 * wave, scale=scale)


def reach(point: Point, lift: float) -> Point:
    """Turns and stretches the upper arm to where the elbow is, and leaves it as thick."""
    shoulder = complex(*SHOULDER)
    rest, bone = complex(*ELBOW) - shoulder, complex(*FOREARM[lift][0]) - shoulder
    local = (complex(*point) - shoulder) / rest * abs(rest)
    along = local.real + ramp(local.real, 0, abs(rest)) * (abs(bone) - abs(rest))
    moved = shoulder + complex(along, local.imag) * bone / abs(bone)
    return (moved.real, moved.imag)


@dataclass
class Space:
    """A deformer, and the map from the drawing to the coordinates of its children."""

    deformer: Deformer | None
    origin: Point
    size: Point

    def point(self, point: Point) -> Point:
        x, y = ((at - start) / size for at, start, size in zip(point, self.origin, self.size))
        # Rounding hides the differences between C libraries, and the sum turns -0 into 0.
        return (round(x, 4) + 0.0, round(y, 4) + 0.0)


class Rig:
    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas
        self.model = Model(WIDTH, HEIGHT, PIXELS_PER_UNIT, (MIDDLE, HEIGHT / 2))
        self.part: Part | None = None

    def parameter(
        self, name: str, low: float = -1, high: float = 1, default: float = 0
    ) -> Parameter:
        """Adds the parameter when it is first asked for."""
        wanted = Parameter(f"Param{name}", low, high, default)
        if wanted not in self.model.parameters:
            self.model.parameters.append(wanted)
        return wanted

    def begin_part(self, name: str) -> None:
        self.part = self.model.add(Part(f"Part{name}"))

    def warp(self, name: str, parent: Space, box: Box, cells: int, axes: Axes, move: Move) -> Space:
        points = grid(*box, cells, cells)
        forms = forms_over(axes, lambda *keys: Form([parent.point(move(p, *keys)) for p in points]))
        warp = Warp(
            name, forms, axes, parent=parent.deformer, columns=cells, rows=cells, bilinear=True
        )
        return Space(self.model.add(warp), (box.left, box.top), (box.width, box.height))

    def hinge(
        self, name: str, parent: Space, pivot: Point, axes: Axes, hold: Callable[..., Form]
    ) -> Space:
        def form(*keys: float) -> Form:
            held = hold(*keys)
            scale = held.scale / PIXELS_PER_UNIT
            return replace(held, origin=parent.point(held.origin), scale=scale)

        rotation = Rotation(name, forms_over(axes, form), axes, parent=parent.deformer)
        return Space(self.model.add(rotation), pivot, (1, 1))

    def mesh(
        self, name: str, layer: str, parent: Space, order: int, *,
        cells: tuple[int, int] = (1, 1), axes: Axes | None = None, move: Move = stay,
        place: Move = stay, opacity: Callable[..., float] = lambda *keys: 1,
        shape: Callable[..., list[Point]] | None = None, masks: Sequence[str] = (),
    ) -> None:
        """A grid over a layer, which `move` deforms, or else the points that `shape` gives."""
        rest = shape() if shape else grid(*self.atlas.box(layer), *cells)

        def form(*keys: float) -> Form:
            points = shape(*keys) if shape else [move(point, *keys) for point in rest]
            return Form([parent.point(place(point)) for point in points], opacity(*keys), order)

        self.model.add(
            Mesh(
                name, forms_over(axes or {}, form), axes or {}, part=self.part, masks=masks,
                parent=parent.deformer, uvs=[self.atlas.uv(layer, point) for point in rest],
                triangles=grid_triangles(*cells),
            )
        )

    def hit_area(self, name: str, parent: Space, box: Box) -> None:
        form = Form([parent.point(point) for point in grid(*box)], opacity=0)
        self.model.add(
            Mesh(name, [form], part=self.part, parent=parent.deformer, triangles=grid_triangles())
        )


def add_body(rig: Rig) -> Space:
    axes: Axes = {rig.parameter(f"BodyAngle{axis}", -10, 10): LEANS for axis in "XYZ"}
    axes[rig.parameter("Breath", 0)] = (0, 1)
    canvas = Space(None, rig.model.origin, (PIXELS_PER_UNIT, PIXELS_PER_UNIT))
    body = rig.warp("Body", canvas, Box(50, 520, 950, 1120), 6, axes, lean_body)

    rig.begin_part("Body")
    rig.mesh(
        "Tail", "tail", body, 100, cells=(5, 6),
        axes={rig.parameter("Tail"): SIGNED, rig.parameter("TailSway"): SIGNED},
        move=lambda point, wag, sway: bend(point, (380, 1030), 450, 9 * wag + 5 * sway + 2),
    )
    rig.mesh("Coat", "body", body, 200, cells=(6, 6))
    rig.mesh("Book", "book", body, 220, cells=(2, 2))
    rig.mesh("BookArm", "book-arm", body, 230, cells=(3, 4))
    rig.mesh(
        "ScarfEnd", "scarf-end", body, 250, cells=(2, 5), axes={rig.parameter("Scarf"): SIGNED},
        move=lambda point, sway: bend(point, (570, 740), 170, -16 * sway),
    )
    rig.mesh(
        "Scarf", "scarf", body, 300, cells=(6, 3), axes=head_axes(rig),
        move=lambda point, x, y: shift(
            point, 0.45 * x * ramp(point[1], 790, 640), -0.3 * y * ramp(point[1], 790, 640)
        ),
    )
    rig.hit_area("HitBody", body, Box(262, 690, 738, 1120))
    return body


def add_arm(rig: Rig, body: Space) -> None:
    """Half way up, the paw is at her chin. The pose chooses which side of it shows."""
    lift: Axes = {rig.parameter("ArmL", 0): tuple(FOREARM)}
    rig.mesh("UpperArm", "upper-arm", body, 240, cells=(3, 6), axes=lift, move=reach)
    elbow = rig.hinge("Elbow", body, ELBOW, lift | {rig.parameter("HandL"): SIGNED}, hold_forearm)
    for name, layer in (("ArmRest", "forearm"), ("ArmWave", "waving-forearm")):
        rig.begin_part(name)
        rig.mesh(name, layer, elbow, 700)


def head_axes(rig: Rig) -> Axes:
    return {rig.parameter(f"Angle{axis}", -30, 30): TURNS for axis in "XY"}


def add_ear(rig: Rig, side: str, parent: Space) -> None:
    def move(point: Point, perk: float, sway: float) -> Point:
        degrees = (-9 if perk > 0 else -34) * perk + (10 if side == "L" else -10) * sway
        return bend(spin(point, (630, 350), 0.6 * degrees), (630, 350), 300, 0.4 * degrees)

    rig.mesh(
        f"Ear{side}", "ear", parent, 400, cells=(3, 5), move=move,
        axes={rig.parameter(f"Ear{side}"): SIGNED, rig.parameter(f"EarSway{side}"): SIGNED},
        place=on_side(side),
    )


def add_eye(rig: Rig, side: str, face: Space) -> None:
    place = on_side(side)
    brow_angle = rig.parameter(f"Brow{side}Angle")
    lids: Axes = {
        rig.parameter(f"Eye{side}Open", 0, 1.3, 1): (0, 0.1, 0.5, 1, 1.3),
        rig.parameter(f"Eye{side}Smile", 0): (0, 1),
        brow_angle: SIGNED,
    }
    rig.mesh(
        f"White{side}", "white", face, 520, cells=(6, 6), axes=lids, place=place,
        move=lambda point, opening, smile, slant: slant_eye(
            close_eye(point, opening, smile), opening, slant
        ),
    )
    # Both irises catch the light on the same side, so one is no mirror image of the other.
    rig.mesh(
        f"Iris{side}", "iris", face, 530, masks=[f"White{side}"],
        axes={rig.parameter(f"EyeBall{axis}"): SIGNED for axis in ("X", "Y", "Form")},
        move=lambda point, x, y, size: shift(
            spin(point, (611, 470), 0, 1 + (0.1 if size > 0 else 0.3) * size), 19 * x, -16 * y
        ),
        place=lambda point: shift(point, 0 if side == "L" else -222, 0),
    )
    rig.mesh(
        f"Lash{side}", "lash", face, 540, cells=(LASH_CELLS, 1), axes=lids, place=place,
        shape=lash_points,
    )
    rig.mesh(
        f"Brow{side}", "brow", face, 550, place=place,
        axes={rig.parameter(f"Brow{side}Y"): SIGNED, brow_angle: SIGNED},
        move=lambda point, y, angle: shift(spin(point, (612, 364), 26 * angle), 0, -22 * y),
    )
    rig.mesh(
        f"Blush{side}", "blush", face, 510, cells=(2, 2), place=place,
        axes={rig.parameter("Cheek", 0): (0, 1)},
        opacity=lambda cheek: 0.45 + 0.55 * fade_in(cheek),
        move=lambda point, cheek: spin(point, (670, 572), 0, 0.85 + 0.3 * cheek),
    )


def add_muzzle(rig: Rig, muzzle: Space, snout: Space) -> None:
    form: Axes = {rig.parameter("MouthForm"): SIGNED}
    rig.mesh(
        "Mouth", "mouth", muzzle, 560, cells=(10, 4), move=open_mouth,
        axes=form | {rig.parameter("MouthOpenY", 0): (0, 0.1, 0.35, 1)},
        opacity=lambda form, opening: float(opening > 0),
    )
    for side in "LR":
        rig.mesh(
            f"Lip{side}", "lip", muzzle, 570, cells=(LIP_CELLS, 1), axes=form, shape=lip_points,
            place=on_side(side),
        )
    rig.mesh("Philtrum", "philtrum", muzzle, 570)
    rig.mesh("Nose", "nose", snout, 580)


def add_effects(rig: Rig, skull: Space) -> None:
    rig.mesh(
        "Drop", "drop", skull, 600, axes={rig.parameter("Sweat", 0): (0, 1)},
        move=lambda point, amount: shift(point, 0, 30 * (amount - 1)), opacity=fade_in,
    )
    stars = (((866, 380), 1.0), ((150, 420), 0.85), ((850, 280), 0.5), ((500, 110), 0.6))
    for number, ((x, y), size) in enumerate(stars):
        rig.mesh(
            f"Sparkle{number}", "sparkle", skull, 600, axes={rig.parameter("Sparkle", 0): (0, 1)},
            move=lambda point, amount: shift(
                spin(point, (840, 380), 40 * (amount - 1), size * amount), x - 840, y - 380
            ),
            opacity=fade_in,
        )


def add_head(rig: Rig, body: Space) -> None:
    neck = rig.hinge(
        "Neck", body, NECK, {rig.parameter("AngleZ", -30, 30): TURNS},
        lambda z: Form(origin=NECK, angle=0.45 * z),
    )

    def at_depth(name: str, depth: float, roundness: float, cells: int) -> Space:
        return rig.warp(
            name, neck, HEAD_BOX, cells, head_axes(rig),
            lambda point, x, y: turn_head(point, x, y, depth, roundness),
        )

    ears, face = at_depth("Ears", 2, 0, 1), at_depth("Face", 12, 56, 10)
    muzzle, snout = at_depth("Muzzle", 76, 0, 1), at_depth("Snout", 82, 0, 1)

    rig.begin_part("Head")
    rig.mesh("Head", "head", face, 500, cells=(16, 12))
    rig.mesh(
        "Tuft", "tuft", face, 505, cells=(3, 4), axes={rig.parameter("HairFront"): SIGNED},
        move=lambda point, sway: shift(point, 20 * sway * ramp(point[1], 260, 176) ** 2, 0),
    )
    for side in "LR":
        add_ear(rig, side, ears)
        add_eye(rig, side, face)
    add_muzzle(rig, muzzle, snout)
    add_effects(rig, ears)
    rig.hit_area("HitHead", face, Box(220, 200, 780, 684))


def build_rig(atlas: Atlas) -> Model:
    rig = Rig(atlas)
    body = add_body(rig)
    add_arm(rig, body)
    add_head(rig, body)
    return rig.model
