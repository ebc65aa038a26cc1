"""Ctrl-C, `kill` and a closed terminal all stop the server in good order."""

import signal

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


def interrupt_on_stop_signals() -> None:
    """Raise KeyboardInterrupt on the first signal, and let no later one spoil the tidying up."""

    def interrupt(*_: object) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in STOP_SIGNALS:
        # `nohup` means it; a shell that starts a job in the background ignores SIGINT by habit.
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
