"""The frame of `frame.py` for many bodies at once. Each body is a column, and each field a row."""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from levelsmith.play.physics.frame import (
    GRIP,
    HATCH,
    HAZARD,
    HELD,
    LADDER,
    LIFTING,
    ON_GROUND,
    ON_LADDER,
    PLATFORM,
    RELEASED,
    RIDE_FRAMES,
    TRACK,
    WALL,
    Body,
    Terrain,
)
from levelsmith.play.physics.keys import DASH, DOWN, JUMP, LEFT, RIDE, RIGHT, UP
from levelsmith.play.physics.motion import BITS, CELL, Motion

Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

FIELDS = len(Body._fields)
X, Y, VX, VY, FOOTING, GRACE, AIR_JUMPS, JUMP_KEY, HAS_DASHED, DASHING, RIDING = range(FIELDS)


class Terrains:
    """The terrains of one map, end to end. A body finds its own by an offset."""

    def __init__(self, first: Terrain) -> None:
        self.stride, self.depth = first.stride, first.depth
        self.cells = np.frombuffer(first.cells, np.uint8)
        self.kinds = reduce(or_, set(first.cells))
        """All that any cell is."""
        self._offsets = {first.cells: 0}

    def offset(self, terrain: Terrain) -> int:
        if terrain.cells not in self._offsets:
            first = self._offsets[terrain.cells] = len(self._offsets) * len(terrain.cells)
            if first == len(self.cells):
                self.cells = np.concatenate([self.cells, self.cells])
            self.cells[first : first + len(terrain.cells)] = np.frombuffer(terrain.cells, np.uint8)
            self.kinds |= reduce(or_, set(terrain.cells))
        return self._offsets[terrain.cells]


class Swarm:
    """Bodies that each hold their keys down. `advance` changes them in place."""

    def __init__(
        self, bodies: Numbers, keys: Numbers, offsets: Numbers, motion: Motion, terrains: Terrains
    ) -> None:
        self.bodies, self.offsets = bodies, offsets
        self._keys, self._motion, self._terrains = keys, motion, terrains
        self._side = np.sign(keys & RIGHT) - (keys & LEFT)
        self._down = np.sign(keys & DOWN) - np.sign(keys & UP)
        self._jumps = keys & JUMP != 0
        self._floors = np.where(self._down > 0, WALL | PLATFORM, WALL | PLATFORM | HATCH).astype(np.uint8)
        self._may_glide = bool(motion.dash_frames or terrains.kinds & TRACK or bodies[DASHING].any())

    def advance(self) -> None:
        x, y, vx, vy, footing, grace, air_jumps, jump_key, has_dashed, dash, ride = self.bodies[:FIELDS]
        motion, floors = self._motion, self._floors
        gliding = self._start_glides() if self._may_glide else ()
        if len(gliding):
            before = self.bodies[:, gliding]
            drop = self._read_keys()
            self.bodies[:, gliding] = before
            drop[gliding], grace[gliding], jump_key[gliding] = vy[gliding], 0, self._jumps[gliding]
            floors = np.where(ride, np.uint8(WALL), floors)
        else:
            drop = self._read_keys()

        self._slide()
        is_stopped = self._drop(drop, floors)

        if len(gliding):
            ending = gliding[dash[gliding] + ride[gliding] == 1]
            vx[ending], vy[ending] = _limited(vx[ending], motion.speed) * dash[ending], 0
            dash -= dash > 0
            ride -= ride > 0
        if motion.short_hops or jump_key.max() == LIFTING:
            jump_key -= (jump_key == LIFTING) & (vy >= 0)
        footing[:] = is_stopped & (drop > 0)
        if self._terrains.kinds & LADDER:
            is_inside = self.at(x + motion.width // 2, y + motion.height // 2) & LADDER != 0
            is_held = is_inside & (vy >= 0) & (dash + ride == 0)
            footing[is_held], vy[is_held] = ON_LADDER, 0
        standing = footing.nonzero()[0]
        grace -= grace > 0
        grace[standing], air_jumps[standing], has_dashed[standing] = motion.coyote + 1, 0, 0

    def are_hurt(self) -> Flags:
        motion, x, y = self._motion, self.bodies[X], self.bodies[Y]
        hurt: Flags = y > self._terrains.depth - motion.height
        if self._terrains.kinds & HAZARD:
            left, right = x + motion.inset >> BITS, x + (motion.width - 1 - motion.inset) >> BITS
            top, bottom = y + motion.inset >> BITS, y + (motion.height - 1 - motion.inset) >> BITS
            found = np.zeros(len(x), np.uint8)
            for across in range(len(_probes(motion.width))):
                column = np.minimum(left + across, right) * self._terrains.stride + self.offsets
                for down in range(len(_probes(motion.height))):
                    found |= self._terrains.cells.take(column + np.minimum(top + down, bottom), mode="clip")
            hurt |= (found & HAZARD != 0) & (left <= right) & (top <= bottom)
        return hurt

    def at(self, x: Numbers, y: Numbers) -> Bytes:
        places = (x >> BITS) * self._terrains.stride + (y >> BITS) + self.offsets
        found: Bytes = self._terrains.cells.take(places, mode="clip")
        return found

    def away_from_wall(self) -> Numbers:
        x = self.bodies[X]
        on_right = self._beside(x + self._motion.width) & GRIP != 0
        return np.where(self._beside(x - 1) & GRIP, 1, -on_right.astype(np.int64))

    def can_ride(self, side: Numbers | int, down: Numbers | int) -> Flags:
        x, y = self.bodies[X] + self._motion.width // 2, self.bodies[Y] + self._motion.height
        tracks = self.at(x, y) & self.at(x + side * CELL, y + down * CELL) & TRACK
        can_ride: Flags = (tracks != 0) & (self.bodies[FOOTING] == ON_GROUND)
        return can_ride

    def _start_glides(self) -> Numbers:
        """Return the bodies that dash or ride in this frame."""
        vx, vy, has_dashed, dash, ride = (self.bodies[row] for row in (VX, VY, HAS_DASHED, DASHING, RIDING))
        motion, side, down = self._motion, self._side, self._down
        asks = (self._keys & RIDE != 0) & (dash + ride == 0) & (side | down != 0)
        if asks.any():
            new = (asks & self.can_ride(side, down)).nonzero()[0]
            pace = CELL // RIDE_FRAMES
            ride[new], vx[new], vy[new] = RIDE_FRAMES, side[new] * pace, down[new] * pace
        if motion.dash_frames:
            slope = down * bool(motion.dash_diagonal)
            asks = (self._keys & DASH != 0) & (dash + ride + has_dashed == 0) & (side | slope != 0)
            new = asks.nonzero()[0]
            speed = np.where(side[new] * slope[new], motion.dash_diagonal, motion.dash_speed)
            dash[new], has_dashed[new] = motion.dash_frames, 1
            vx[new], vy[new] = side[new] * speed, slope[new] * speed
        return np.flatnonzero(dash + ride)

    def _read_keys(self) -> Numbers:
        """Return how far each body is to go down."""
        motion, vy, jump_key = self._motion, self.bodies[VY], self.bodies[JUMP_KEY]
        self._run()
        changed = ((jump_key != RELEASED) != self._jumps).nonzero()[0]
        if len(changed):
            self._jump(changed)
        pull: Numbers | int = motion.gravity
        if motion.fall_gravity != motion.gravity:
            pull = np.where(vy < 0, motion.gravity, motion.fall_gravity)
        pulled = np.minimum(vy + pull, motion.max_fall)
        drop: Numbers = vy + pulled >> 1
        if self._terrains.kinds & LADDER:
            climbing = ((self.bodies[FOOTING] == ON_LADDER) & (vy >= 0)).nonzero()[0]
            drop[climbing], pulled[climbing] = self._down[climbing] * motion.speed, 0
        vy[:] = pulled
        return drop

    def _run(self) -> None:
        motion, vx, side, gain = self._motion, self.bodies[VX], self._side, self._motion.acceleration
        if not gain:
            np.multiply(side, motion.speed, out=vx)
            return
        pace = np.abs(vx)
        if motion.keep < 1:
            kept = (vx * motion.keep).astype(np.int64)
            coasting = kept * (pace > motion.creep)
        else:
            kept, coasting = vx, vx - _limited(vx, gain)
        vx[:] = np.where(side, _limited(kept + side * gain, np.maximum(pace - gain, motion.speed)), coasting)

    def _jump(self, changed: Numbers) -> None:
        """Act on each jump key that has just gone down or up."""
        _, _, vx, vy, _, grace, air_jumps, jump_key = self.bodies[: JUMP_KEY + 1]
        motion, is_pressed = self._motion, self._jumps[changed]
        vy[changed[jump_key[changed] == LIFTING]] = 0
        jump_key[changed] = is_pressed
        pressed, lifting = changed[is_pressed], LIFTING if motion.short_hops else HELD
        has_grace = grace[pressed] > 0
        leaping, pressed = pressed[has_grace], pressed[~has_grace]
        vy[leaping], grace[leaping], jump_key[leaping] = -motion.jump, 0, lifting
        if motion.wall_up and len(pressed):
            away = self.away_from_wall()[pressed]
            kicking, pressed = pressed[away != 0], pressed[away == 0]
            vx[kicking], vy[kicking] = away[away != 0] * motion.wall_away, -motion.wall_up
            jump_key[kicking] = lifting
        if motion.air_jumps:
            leaping = pressed[air_jumps[pressed] < motion.air_jumps]
            vy[leaping], jump_key[leaping] = -motion.jump, lifting
            air_jumps[leaping] += 1

    def _slide(self) -> None:
        x, vx, width = self.bodies[X], self.bodies[VX], self._motion.width
        distance = vx.copy()
        for left in range(-(-int(np.abs(vx).max()) // CELL), 0, -1):
            part = _limited(distance, CELL) if left > 1 else distance
            x += part
            edge = x + (part > 0) * (width - 1)
            hit = (self._beside(edge) & WALL).nonzero()[0]
            x[hit] = (edge[hit] & -CELL) + np.where(part[hit] > 0, -width, CELL)
            distance = distance - part
            vx[hit] = distance[hit] = 0

    def _drop(self, distance: Numbers, floors: Bytes) -> Flags:
        x, y, motion, terrains = self.bodies[X], self.bodies[Y], self._motion, self._terrains
        columns = [(x + probe >> BITS) * terrains.stride + self.offsets for probe in _probes(motion.width)]
        is_stopped = np.zeros(len(x), np.bool_)
        for left in range(-(-int(np.abs(distance).max()) // CELL), 0, -1):
            part = _limited(distance, CELL) if left > 1 else distance
            falls = part > 0
            before = y + falls * (motion.height - 1)
            row = before + part >> BITS
            found = reduce(or_, (terrains.cells.take(column + row, mode="clip") for column in columns))
            stops = found & (floors * falls | WALL) != 0
            hit = (stops & (row != before >> BITS)).nonzero()[0]
            y += part
            y[hit] = (row[hit] << BITS) + np.where(falls[hit], -motion.height, CELL)
            distance = distance - part
            self.bodies[VY][hit] = distance[hit] = 0
            is_stopped[hit] = True
        return is_stopped

    def _beside(self, edge: Numbers) -> Bytes:
        """Return all that the cells are along an upright edge, as high as the body."""
        y, cells = self.bodies[Y], self._terrains.cells
        column = (edge >> BITS) * self._terrains.stride + self.offsets
        rows = (y + probe >> BITS for probe in _probes(self._motion.height))
        found: Bytes = reduce(or_, (cells.take(column + row, mode="clip") for row in rows))
        return found


def _probes(length: int) -> list[int]:
    """Return points along an edge, of which one lies in each cell that it passes."""
    return [*range(0, length - 1, CELL), length - 1]


def _limited(numbers: Numbers, most: Numbers | int) -> Numbers:
    return np.minimum(np.maximum(numbers, -most), most)
