"""Labeled Faces in the Wild as a crowd: fetched once, into the user's own cache."""

import re
import shutil
import sys
import tarfile
from pathlib import Path

import pooch
from filelock import FileLock

from stand.common.errors import StandError
from stand.common.files import private_folder
from stand.common.machine import users_cache
from stand.common.progress import notice

URL = "https://ndownloader.figshare.com/files/5976018"
SHA256 = "055f7d9c632d7370e6fb4afc7468d40f970c34a80d4c6f50ffec63f5a8d536c0"
_ARCHIVE = "lfw.tgz"
_FIRST_PHOTO = re.compile(r"[^/]+/(\w[^/\\:]*)/(\1_0001\.jpg)")


def lfw_folder() -> Path:
    """It has a sub-folder for each person, with their first photo."""
    home = private_folder(users_cache())
    with FileLock(home / "lfw.lock"):
        if not (folder := home / "lfw").is_dir():
            draft = home / "lfw.part"  # so that the folder is there whole, or not at all
            shutil.rmtree(draft, ignore_errors=True)
            with tarfile.open(_fetched(home)) as archive:
                for member in archive:
                    found = _FIRST_PHOTO.fullmatch(member.name)
                    if found and member.isfile() and (photo := archive.extractfile(member)):
                        (private_folder(draft / found[1]) / found[2]).write_bytes(photo.read())
            draft.rename(folder)
    return folder


def _fetched(home: Path) -> str:
    if not (home / _ARCHIVE).exists():
        notice(f"Fetching LFW (173 MB) from {URL} into {home}. That happens only once.")
    pooch.get_logger().setLevel("WARNING")
    download = pooch.HTTPDownloader(progressbar=sys.stderr.isatty())
    try:
        return str(pooch.retrieve(URL, SHA256, _ARCHIVE, home, downloader=download))
    except ValueError:
        cause = "what came is not that file, by its SHA-256"
    except OSError as error:  # those of the connection too
        cause = type(error).__name__
    raise StandError(
        f"LFW could not be fetched ({cause}). Try again, or put {_ARCHIVE} into {home} yourself. A "
        "folder of any strangers' photos will do as well: --crowd FOLDER."
    )
