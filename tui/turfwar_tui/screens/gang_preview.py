"""A gang as a table would field it, with whatever would keep it from playing."""

from typing import Any

from turfwar_rules.host.plan import TablePlan
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.screens.app import PageApp


def gang_preview(app: PageApp, plan: TablePlan, gang: Any, width: int) -> list[Line]:
    assert plan.game.skirmish
    gang, limit = plan.fielded(gang), int(plan.options["points"])
    verdict = plan.game.skirmish.check_gang(gang, plan.kit, limit)
    problems = [[Span(f"! {problem.message}", "bad")] for problem in verdict.problems]
    title: Line = [Span(gang.name, "bold"), Span(f"  {verdict.points} of {limit} points", "dim")]
    return [*paragraphs([title, *problems], width, 2), "", *app.roster(gang, plan.kit, width)]
