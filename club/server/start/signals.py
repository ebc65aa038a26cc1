"""Ctrl-C, `kill` and a closed window all stop the server in good order."""

import ctypes
import signal
import sys
import time

STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Stop:
    """Whether the server should stop. Any thread may ask for that."""

    asked = False
    _interrupts = False

    def on_signals(self, interrupting: bool) -> None:
        """Let signals ask for a stop. With `interrupting`, the first raises KeyboardInterrupt.

        That ends a question or a long restore, but Python may swallow it in an import.
        """
        self._interrupts = interrupting
        for number in STOP_SIGNALS:
            # `nohup` means it; a shell that starts a job in the background ignores SIGINT by habit.
            if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._handle)

    def _handle(self, *_: object) -> None:
        is_first, self.asked = not self.asked, True
        if is_first and self._interrupts:
            raise KeyboardInterrupt


stop = Stop()


def stop_when_window_closes() -> None:
    """Ask for a stop when Windows closes the window. It grants five seconds for that."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _on_console_event(event: int) -> bool:
        if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
            stop.asked = True
            time.sleep(30)
        return False
