"""Where uv looks for packages. It reads its own settings but not pip's, so those are passed on."""

import configparser
import os
import re
import sys
from pathlib import Path

from stand.common.errors import StandError

_PIP_TO_UV = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "cert": "SSL_CERT_FILE",
    "trusted-host": "UV_INSECURE_HOST",
    "constraint": "UV_CONSTRAINT",
}
_OWN_DEFAULT = re.compile(r"(?m)^\s*(-i|--index-url|--no-index)\b|'index-url'|'default': True")
_OWN_INDEX = re.compile(r"'index'")


def uv_environment(declared: str) -> dict[str, str]:
    """An index that a plugin has `declared` goes first. uv would rank these variables above it."""
    uses_uv = {"UV_INDEX_URL", "UV_DEFAULT_INDEX", "UV_CONFIG_FILE"} & os.environ.keys()
    variables = ({} if uses_uv else _from_pip()) | dict(os.environ)
    outranked = []
    if _OWN_DEFAULT.search(declared) or _OWN_INDEX.search(declared):
        outranked += ["UV_INDEX", "UV_EXTRA_INDEX_URL", "UV_INDEX_STRATEGY"]
    if _OWN_DEFAULT.search(declared):
        outranked += ["UV_DEFAULT_INDEX", "UV_INDEX_URL"]
    if "--hash" in declared:  # all is pinned, and uv refuses a constraint that is not
        outranked.append("UV_CONSTRAINT")
    return {name: value for name, value in variables.items() if name not in outranked}


def _from_pip() -> dict[str, str]:
    config = configparser.RawConfigParser()
    try:
        config.read(_pip_files(), "utf-8-sig")
    except (configparser.Error, UnicodeError) as error:
        raise StandError(f"The settings of pip cannot be read: {error}") from None
    stated = {
        key.replace("_", "-"): value
        for section in filter(config.has_section, ("global", "install"))
        for key, value in config.items(section)
    }
    words = {
        name: os.environ.get(f"PIP_{name.upper().replace('-', '_')}", stated.get(name, "")).split()
        for name in (*_PIP_TO_UV, "no-index")
    }
    settings = {
        variable: ("," if name == "find-links" else " ").join(words[name])
        for name, variable in _PIP_TO_UV.items()
        if words[name]
    }
    if "".join(words["no-index"]).lower() in ("1", "true", "yes", "on"):
        settings["UV_OFFLINE"] = "1"
    if words["extra-index-url"]:  # pip takes the best version of all its indexes
        settings["UV_INDEX_STRATEGY"] = "unsafe-best-match"
    return settings


def _pip_files() -> list[Path]:
    """In pip's own order, the weakest first. pip itself may not be installed."""
    get, home, name = os.environ.get, Path.home(), "pip.ini" if os.name == "nt" else "pip.conf"
    if (named := get("PIP_CONFIG_FILE")) == os.devnull:
        return []
    shared = [*get("XDG_CONFIG_DIRS", "/etc/xdg").split(os.pathsep), get("PROGRAMDATA")]
    own = [get("XDG_CONFIG_HOME", home / ".config"), home / "Library/Application Support"]
    folders = [
        *(Path(each, "pip") for each in (*shared, "/Library/Application Support") if each),
        *(Path("/etc"), home / ".pip", home / "pip"),
        *(Path(each, "pip") for each in (*own, get("APPDATA")) if each),
        Path(sys.prefix),
    ]
    return [*(folder / name for folder in folders), *([Path(named)] if named else [])]
