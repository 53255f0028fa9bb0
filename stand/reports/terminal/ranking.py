"""Rankings and thresholds. Tables come first, so that the answer stays in sight."""

from collections.abc import Sequence

from stand.common.text import printable
from stand.model.answers import Choice, Ranking
from stand.registry import jobs
from stand.reports.tables import limits as service
from stand.reports.tables import points
from stand.reports.tables import ranking as tables
from stand.reports.terminal.console import say, show_answer, show_table
from stand.reports.wording.answer import answer_of, answer_of_choice, ranking_notes, why_unranked
from stand.reports.wording.groups import group_notes, group_verdict
from stand.reports.wording.phrases import kind_of


def show_ranking(ranking: Ranking, details: bool) -> None:
    if details:
        _show_details(ranking)
    else:
        show_table(tables.brief_ranking_table(ranking))
        for note in why_unranked(ranking):
            say(printable(note))
    show_answer(answer_of(ranking.decision, brief=not details))


def _show_details(ranking: Ranking) -> None:
    jobs().show_details(ranking=ranking)
    tars = [(each.algorithm, point) for each in ranking.standings for point in each.tar_table]
    show_table(points.tar_table(tars))
    show_table(tables.groups_table(ranking))
    for standing in ranking.standings:
        show_table(points.gallery_table(standing))
        for disparity in standing.disparities:
            say(group_verdict(disparity), "bold")
            show_table(tables.disparity_table(standing, disparity))
            show_table(tables.cross_table(standing.algorithm, disparity))
            say("\n".join((*group_notes(standing, disparity), "")))
    show_table(tables.policies_table(ranking))
    show_table(service.attacks_table(ranking))
    show_table(tables.ranking_table(ranking))
    if notes := list(ranking_notes(ranking)):
        say("\n".join((*map(printable, notes), "")))
    show_table(service.clauses_table(ranking.decision))


def show_choices(choices: Sequence[Choice], details: bool) -> None:
    named = ((kind_of(c.point), c.point, c.held_out) for c in choices)
    rows = [row for kind, point, held in named for row in ((kind, point), ("held out", held))]
    found = [(name, point) for name, point in rows if point and point.threshold is not None]
    if details or found[1:]:
        show_table(points.points_table(choices[0].algorithm, found))
    for choice in choices:
        if choice is not choices[0]:
            say()
        show_answer(answer_of_choice(choice, brief=not details))
