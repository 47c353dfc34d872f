"""The world of a table as a document of one level."""

from dataclasses import replace
from typing import Any

from levelsmith.kit.game.level import GameLevel
from levelsmith.kit.game.picture import drawing_of, verdict_picture
from levelsmith.kit.interface import Document
from levelsmith.kit.quest.level import WorldLevel
from levelsmith.kit.quest.quest import Quest
from levelsmith.kit.world.picture import annotated, overview
from levelsmith.kit.world.whole import WholeWorld
from levelsmith.play.route import Route, RouteQuery, no_play, route_by_moves
from levelsmith.scene.grid_scene import PLAIN, legend_of
from levelsmith.scene.scene import Scene


class WholeQuest(WholeWorld[GameLevel]):
    def __init__(self, part: Document[Any], quest: Quest) -> None:
        super().__init__(part, quest.world)
        self._quest = quest

    @property
    def has_dice(self) -> bool:
        return self._quest.blueprint.has_dice

    def generate(self, seed: int) -> GameLevel:
        return self._quest.level(seed, self.effort)

    def route(self, level: GameLevel, query: RouteQuery) -> Route:
        if level.verdict and query == RouteQuery() and not self._quest.is_sound:
            route = no_play(self._warnings[0])
            return replace(route, details={**route.details, "maps": []})
        return super().route(level, query)

    def picture(self, level: GameLevel, query: RouteQuery) -> Scene:
        world, verdict = self.world, level.verdict
        if verdict is None or not self._quest.is_sound:
            unlinked = [name for name in world.leads if name not in world.reached]
            scene = overview(world, PLAIN, unlinked if world.first and self._quest.is_sound else ())
            return replace(
                scene, legend=legend_of(level.grid.shown()), warnings=self._warnings or scene.warnings
            )
        answer = None if query.moves is None else route_by_moves(verdict.rules, query.moves)
        facts = [f"seed {level.seed}"] if self.has_dice else []
        scene = verdict_picture(level, verdict, query, answer, drawing_of(level), facts)
        return annotated(scene, world, PLAIN, (isinstance(level, WorldLevel) and level.unreached_maps) or ())

    @property
    def _warnings(self) -> list[str]:
        quest = self._quest
        buried = [
            f"something lies inside a wall of {name}" for name, each in quest.maps.items() if each.buried
        ]
        return [*(f"{each.rule.name}: {each.finding.message}" for each in quest.mistakes), *buried]
