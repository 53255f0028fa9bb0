"""An algorithm in any language: a program that stays running and speaks JSON lines."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any, Literal

from stand import NoTemplate, TryAgain, Unavailable, hookimpl


class Command:
    """A program of yours, asked on standard input and answering on standard output."""

    version = "1"

    def __init__(
        self,
        program: list[str] | None = None,
        scores: Literal["similarity", "distance"] = "similarity",
        models: list[str] | None = None,
        roles: bool = True,
    ) -> None:
        if not program:
            raise Unavailable(
                'It needs a program. Set program = ["./matcher", "--an-option"] under '
                "[algorithms.command] in stand.toml."
            )
        if (executable := shutil.which(program[0])) is None:
            raise Unavailable(
                f'The program "{program[0]}" was not found. Install it or give its path.'
            )
        self.scores, self.roles = scores, roles
        self.arguments = [executable, *program[1:]]
        self.model_files = [executable, *(models or ())]
        self.process: subprocess.Popen[str] | None = None
        self.base: dict[str, Any] | None = None

    @hookimpl
    def build_template(self, path: Path, role: str) -> Any:
        return self._ask(
            {"hook": "build_template", "path": str(path), "role": role if self.roles else "test"}
        )

    @hookimpl
    def set_base(self, templates: dict[str, Any], subjects: dict[str, str], seed: int) -> None:
        request = {"hook": "set_base", "templates": templates, "subjects": subjects, "seed": seed}
        self._ask(request)
        self.base = request

    @hookimpl
    def recognize(self, template: Any) -> Any:
        return self._ask({"hook": "recognize", "template": template})

    @hookimpl
    def compare(self, first: Any, second: Any) -> Any:
        return self._ask({"hook": "compare", "first": first, "second": second})

    def _ask(self, request: dict[str, Any]) -> Any:
        if self.process is None:
            self.process = subprocess.Popen(
                self.arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
            )
            if self.base:
                self._ask(self.base)
        reply = self._exchange(self.process, request)
        if "refusal" in reply:
            raise NoTemplate(reply["refusal"])
        if "try_again" in reply:
            raise TryAgain(reply["try_again"], reply.get("seconds"))
        if "error" in reply:
            raise RuntimeError(reply["error"])
        return reply["result"]

    def _exchange(self, process: subprocess.Popen[str], request: dict[str, Any]) -> dict[str, Any]:
        assert process.stdin and process.stdout
        line = ""
        try:
            print(json.dumps(request), file=process.stdin, flush=True)
            reply = json.loads(line := process.stdout.readline())
            if isinstance(reply, dict) and reply.keys() & {
                "result",
                "refusal",
                "error",
                "try_again",
            }:
                return reply
        except (OSError, ValueError):
            pass
        # Out of step, its next line could answer for the wrong image. So it starts anew.
        self.process = None
        process.kill()
        code = process.wait()
        if line:
            raise RuntimeError(
                f'the program printed {line[:80]!r}, not {{"result": ...}}; '
                "send its messages to standard error"
            )
        raise RuntimeError(f"the program ended with code {code}")
