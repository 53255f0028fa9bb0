"""A pack: a folder or a zip with a recogniser, its detector, and perhaps other models."""

import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

from stand.common.errors import StandError
from stand.common.files import digest
from stand.data.models.formats import Role, role_of, why_unusable

PACKS = Path(".stand", "packs")
MOST_BYTES = 4_000_000_000
_DEEPEST = 4


def is_pack(path: Path) -> bool:
    if path.is_dir():
        return bool(_models_in(path))
    try:
        with zipfile.ZipFile(path) as archive:
            names = [PurePath(name) for name in archive.namelist()]
    except (OSError, zipfile.BadZipFile):
        return False
    has_code = any(name.suffix == ".py" for name in names)
    return path.suffix.lower() == ".zip" and bool(_models(names)) and not has_code


def files_of(pack: Path, home: Path) -> dict[Role, list[Path]]:
    """Its models by their roles. A zip is unpacked under `home`, once."""
    found: dict[Role, list[Path]] = {}
    for file in _models_in(pack if pack.is_dir() else _unpacked(pack, home)):
        if reason := why_unusable(file):
            raise StandError(f"{file.name} in {pack.name}: {reason}")
        found.setdefault(role_of(file), []).append(file)
    return found


def _models_in(folder: Path) -> list[Path]:
    inside = (path for depth in range(_DEEPEST) for path in folder.glob("*/" * depth + "*"))
    return [folder / name for name in _models(path.relative_to(folder) for path in inside)]


def _models(names: Iterable[PurePath]) -> list[PurePath]:
    """Hidden files are what macOS and the hub's client leave behind."""
    models = (name for name in names if name.suffix.lower() == ".onnx")
    return sorted(name for name in models if not any(part[0] == "." for part in name.parts))


def _unpacked(pack: Path, home: Path) -> Path:
    try:
        with zipfile.ZipFile(pack) as archive:
            members = archive.infolist()
            contents = [(each.filename, each.CRC, each.file_size) for each in members]
            if (folder := home / PACKS / digest(contents)[:12]).is_dir():
                return folder
            if sum(each.file_size for each in members) > MOST_BYTES:
                raise StandError(
                    f"{pack.name} holds over {MOST_BYTES:,} bytes. Unpack it yourself."
                )
            folder.parent.mkdir(parents=True, exist_ok=True)
            (folder.parent / ".gitignore").write_text("*\n", encoding="utf-8")
            with TemporaryDirectory(dir=folder.parent) as draft:
                archive.extractall(whole := Path(draft, "pack"))
                if not folder.is_dir():  # another run may have unpacked it meanwhile
                    whole.rename(folder)
            return folder
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise StandError(f"{pack.name} cannot be unpacked ({error}). Get it again.") from None
