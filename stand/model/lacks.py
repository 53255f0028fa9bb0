"""Why a rate or a threshold is absent."""

from enum import StrEnum

from stand.common.errors import StandError


class Lack(StrEnum):
    NO_THRESHOLD = "no-threshold"
    NO_STRANGERS = "no-strangers"
    NO_IMPOSTORS = "no-impostors"
    NO_GENUINE = "no-genuine"
    PARTIAL = "partial"
    SINGLE_PAIRS = "single-pairs"
    COSTLY = "costly"
    TOO_MANY_PAIRS = "too-many-pairs"
    TOO_MANY_FAILURES = "too-many-failures"
    TOO_FEW_PEOPLE = "too-few-people"
    NO_NAMES = "no-names"
    POOR_SCORES = "poor-scores"
    NO_REFERENCES = "no-references"
    NO_VECTORS = "no-vectors"
    SHORTLISTS = "shortlists"
    NO_ATTEMPTS = "no-attempts"
    NO_MEASURE = "no-measure"
    FEWER_TESTS = "fewer-tests"
    # Only results of earlier releases have these.
    TOO_FEW_SCORES = "too-few-scores"
    NOT_PROVABLE = "not-provable"
    SESSIONS = "sessions"

    @property
    def reason(self) -> str:
        """A result file holds this beside the code, for people who read it."""
        return _REASONS[self]


_REASONS = {
    Lack.NO_THRESHOLD: "no usable threshold: only rejecting everyone meets the target",
    Lack.TOO_FEW_SCORES: "no usable threshold: too few different impostor scores for that gallery",
    Lack.NOT_PROVABLE: "not enough data",
    Lack.NO_STRANGERS: "there are no strangers: every test subject has a reference",
    Lack.NO_IMPOSTORS: "there are no impostors: no two people were compared, and no crowd fits",
    Lack.NO_GENUINE: "no test image shows an enrolled subject",
    Lack.PARTIAL: "its answers leave candidates out, which hides impostor scores",
    Lack.SINGLE_PAIRS: "its scores are single pairs, not searches of a whole base",
    Lack.COSTLY: "so lax a FAR takes more passes over the scores; `stand threshold` makes them",
    Lack.TOO_MANY_PAIRS: "too many pairs would be accepted",
    Lack.TOO_MANY_FAILURES: "no usable threshold: even the laxest one rejects more than that",
    Lack.TOO_FEW_PEOPLE: "there are too few subjects to divide",
    Lack.NO_NAMES: "the scores name no images",
    Lack.POOR_SCORES: "the scores tell people apart too poorly",
    Lack.NO_REFERENCES: "that needs a run with references and tests",
    Lack.SESSIONS: "with --skip-same, each test has its own set of references",
    Lack.SHORTLISTS: "its answers list only the best of all the references",
    Lack.NO_ATTEMPTS: "a rule needs attempts, so run it with --attempts or a column attempt",
    Lack.NO_MEASURE: "the tests have no such measure of quality",
    Lack.FEWER_TESTS: "some tests are left with no reference of another session",
    Lack.NO_VECTORS: "only vectors have a mean, so use --fuse best",
}


class Lacking(StandError):
    """The data does not allow a figure."""

    def __init__(self, lack: Lack) -> None:
        super().__init__(lack.reason)
        self.lack = lack
