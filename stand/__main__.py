"""The program, which Ctrl-C must end without a traceback from its first moment on."""

import os
import signal
import sys

_INTERRUPTED = 130


def start() -> None:
    # Nothing is open yet, so there is nothing to close.
    if signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED)) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # as a shell starts a job in the background
    from stand.cli import interrupted, main
    from stand.cli.lazy_imports import LazyImports

    sys.meta_path.insert(0, LazyImports())
    signals: list[int] = []

    def on_signal(number: int, _: object) -> None:
        signals.append(number)
        raise KeyboardInterrupt

    def on_unraisable(what: "sys.UnraisableHookArgs") -> None:
        """No exception gets out of a destructor."""
        if what.exc_type is KeyboardInterrupt:
            interrupted()
        sys.__unraisablehook__(what)

    try:
        sys.unraisablehook = on_unraisable
        if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
            signal.signal(signal.SIGINT, on_signal)
        main()
    except BaseException:
        # A library that is interrupted while it loads turns that into an error of its own.
        if signals:
            interrupted()
        raise


if __name__ == "__main__":
    start()
