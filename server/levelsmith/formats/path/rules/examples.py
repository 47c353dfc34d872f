"""The yard that the rules' examples are set in."""

GATE = "point gate { x=150 y=180 }"
YARD = "triangle yard { points=door,well,gate }"
BARN = "point barn { x=330 y=190 }"
LANE = "triangle lane { points=well,barn,gate }"


def ending_in(*lines: str) -> str:
    return "\n".join(["point door { x=40 y=300 }", "point well { x=260 y=320 }", *lines])
