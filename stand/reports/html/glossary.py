"""The terms of the page, each explained under the first table or chart of a section that has it."""

import re

_MEANINGS = {
    "FAR": "false accept rate, the share of impostors' tries that get in",
    "FRR": "false reject rate, the share of the right people's tries that are turned away",
    "TAR": "true accept rate, 100% less the FRR",
    "FPIR": "the share of strangers' tries that match any of the enrolled people",
    "FNIR": "the share of enrolled people's tries that do not find them",
    "FMR": "the share of scored pairs of two people that match",
    "FNMR": "the share of scored pairs of one person that do not match",
    "EER": "equal error rate, where FAR and FRR meet",
    "per-test": "counted by test photo, each searched for among all who are enrolled",
    "per-pair": "counted by comparison of two photos",
    "open-set": "counted as for a watch list, where only strangers are impostors",
    "success": "the share of test photos with no error of either kind",
    "rank-1": "how often the best match is the right person",
    "bounds": "the least and the most that the true rate can well be, for people like these",
    "proved": "the upper bound on false matches is within their limit",
    "measured": "on this data alone; such a threshold often misses its limit on new people",
    "basis": "whether the rate was measured on searches, or projected to a larger gallery",
    "accuracy": "the share of pairs decided rightly, with the threshold chosen on other folds",
    "ms": "milliseconds for one photo",
    "tree": "the verdict on bad conditions",
    "status": "doubtful needs a look, and unproved means that the data is too little to tell",
    "genuine": "two photos of one person",
    "impostor": "photos of two people",
    "TP": "objects found",
    "FP": "false alarms",
    "FN": "objects missed",
    "precision": "the share of its boxes that are right",
    "recall": "the share of the objects that it finds",
    "IoU": "the overlap of two boxes, from 0 to 1",
    "redefinition": "counting a badly placed box as a miss, not as a find",
}


class Glossary:
    def __init__(self) -> None:
        self._explained: set[str] = set()
        self._meanings = dict(_MEANINGS)

    def define(self, **meanings: str) -> str:
        """For a page on which these terms mean something else."""
        self._meanings |= meanings
        return ""

    def restart(self) -> str:
        self._explained.clear()
        return ""

    def new_in(self, *texts: str) -> list[tuple[str, str]]:
        text = " ".join(texts)
        terms = [
            t for t in self._meanings if t not in self._explained and re.search(rf"\b{t}s?\b", text)
        ]
        self._explained.update(terms)
        return [(term, self._meanings[term]) for term in terms]
