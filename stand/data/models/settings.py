"""The settings that come with a model: by its name, or by the pack that it lies in."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from stand.common.errors import StandError
from stand.common.text import first_few
from stand.data.models.formats import DETECTORS, Role, graph_of, role_of, why_unusable
from stand.data.models.known import KNOWN
from stand.data.models.packs import files_of, is_pack

Settings = dict[str, Any]

INSIGHTFACE = "arcface"
"""The preset for a model of the user's that follows InsightFace's rules."""
PRESETS = (INSIGHTFACE, *KNOWN)

_HUB = "hf://"


def with_implied(given: Mapping[str, Any], role: Role, home: Path) -> tuple[Settings, Settings]:
    """The given settings with a file in the place of each pack, and those that they imply."""
    own, implied = dict(given), Settings()
    if (preset := own.pop("preset", None)) not in (None, *PRESETS):
        raise StandError(f'There is no preset "{preset}". Choose from: {", ".join(PRESETS)}.')
    if known := KNOWN.get(preset or ""):
        implied = {"model": known.model, "detector": known.detector, **known.scaling}
    if (path := _path(own, "detector", home)) and is_pack(path):
        own["detector"] = from_home(_first(files_of(path, home), DETECTORS, path), home)
    if (path := _path(own, "model", home)) and is_pack(path):
        files, preset = files_of(path, home), role is Role.ONNX and INSIGHTFACE
        if len(rivals := files.get(role, ())) > 1:
            raise StandError(
                f"{path.name} holds several such models: {first_few([p.name for p in rivals])}. "
                "Give each a folder of its own, or put them beside it."
            )
        own["model"] = from_home(path := _first(files, [role], path), home)
        if preset and files.keys() & DETECTORS:
            implied["detector"] = from_home(_first(files, DETECTORS, path), home)
        preset = preset if "detector" in implied else None
    elif path and path.exists():
        _require_role(path, role)
    if preset == INSIGHTFACE and path:
        raw = graph_of(path).scales_its_input
        implied |= {"mean": 0, "std": 1} if raw else {"mean": 127.5, "std": 127.5}
    if own.get("standardise"):
        implied = {key: implied[key] for key in implied.keys() - {"mean", "std"}}
    return own, implied


def from_home(file: Path | str, home: Path) -> str:
    """As stand.toml would name it, so that moving the project changes no setting."""
    path = Path(file).absolute()
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def fetch_ahead(settings: Mapping[str, Any]) -> None:
    """Here the download shows its progress and has no timeout. The plugin reports a failure."""
    for name in () if "folder" in settings else settings.values():
        if isinstance(name, str) and name.startswith(_HUB):
            fetched(name)


def fetched(name: str) -> str | None:
    """The path of a file on the hub, if it is in the hub's cache or can be got."""
    with suppress(Exception):  # the hub's client has many ways to say no
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        owner, pinned, file = name.removeprefix(_HUB).split("/", 2)
        repository, _, revision = f"{owner}/{pinned}".partition("@")
        known = try_to_load_from_cache(repository, file, revision=revision or None)
        if isinstance(known, str):
            return known
        return str(hf_hub_download(repository, file, revision=revision or None))
    return None


def _path(settings: Settings, key: str, home: Path) -> Path | None:
    name, folder = settings.get(key), settings.get("folder", "")
    if not (name and isinstance(name, str) and isinstance(folder, str)) or name.startswith(_HUB):
        return None
    return home / Path(folder).expanduser() / Path(name).expanduser()


def _first(files: Mapping[Role, list[Path]], roles: Iterable[Role], pack: Path) -> Path:
    if found := [file for role in roles for file in files.get(role, ())]:
        return min(found)
    wanted = "recogniser" if Role.ONNX in roles else "such detector"
    raise StandError(f"{pack.name} holds no {wanted}. Check that it is complete.")


def _require_role(path: Path, role: Role) -> None:
    if reason := why_unusable(path):
        raise StandError(f"{path.name}: {reason}")
    if (found := role_of(path)) not in (role, Role.OTHER):
        mend = f'Set plugin = "{found}".'
        raise StandError(f"{path.name} is no model for the plugin {role}. {mend}")
