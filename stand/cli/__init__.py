"""The command line. A command imports its work only when called, so that --help is instant."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext

from stand.common.errors import StandError
from stand.common.progress import LOGGER
from stand.common.text import printable

BAD_INPUT, INTERRUPTED = 2, 130


class _Notices(logging.Handler):
    """Looks up standard error each time, since a progress bar replaces it to print above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        print(record.getMessage(), file=sys.stderr)


_NOTICES = _Notices()


def main(arguments: Sequence[str] | None = None) -> None:
    # A run makes millions of short-lived tuples and few cycles; the default spends seconds on them.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # or Python would go through all of them once more as it ends
    # Idle threads of numpy's maths library would spin, on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    LOGGER.addHandler(_NOTICES)
    try:
        words = sys.argv[1:] if arguments is None else list(arguments)
        named = next((word for word in words if not word.startswith("-")), "")
        with _workers_for(named, words):
            from stand.cli.building import application  # late, so that they start meanwhile

            application(only=named)(words, prog_name="stand")
    except StandError as error:
        _fail(str(error))
    except OSError as error:
        _fail(
            f"{error.filename or 'A file'} cannot be used: {error.strerror or error}. Check the "
            "path, its permissions and the free space; the same command then carries on."
        )
    except KeyboardInterrupt:
        interrupted()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            interrupted()
        raise
    finally:
        LOGGER.removeHandler(_NOTICES)


def _workers_for(command: str, words: Sequence[str]) -> AbstractContextManager[None]:
    options = {word.partition("=")[0] for word in words}
    if command != "run" or options & {"--embeddings", "--scheduler", "--help"}:
        return nullcontext()
    from stand.engine.process import spare_processes

    return spare_processes(["stand.api.public", "stand.api.request", "stand.api.run"])


def interrupted() -> None:
    """Files are closed by now. Python's own exit would wait for threads that are still counting."""
    sys.stdout.flush()
    print("Interrupted. The same command carries on from here.", file=sys.stderr, flush=True)
    os._exit(INTERRUPTED)


def _fail(message: str) -> None:
    print(f"Error: {printable(message)}", file=sys.stderr)
    sys.exit(BAD_INPUT)
