"""The child process that thinks. A thread would share the interpreter with the reader of mail."""

import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from albion.judge.thinking.question import Failed, Question

PATIENCE_SECONDS = 240

# It is given this process's path, so that it runs the same release, however that was installed.
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from albion.judge.thinking.question import serve; serve()"
)


class ThinkingProcess:
    """Started by the first question, and again after it has died or been closed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

    def ask(self, question: Question) -> str:
        child = self._child = self._child or subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert child.stdin
        assert child.stdout
        alarm = threading.Timer(PATIENCE_SECONDS, child.kill)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump(question, child.stdin)
            child.stdin.flush()
            reply: str | Failed = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise Failed(f"Its process ended, with code {child.returncode}.") from None
        finally:
            alarm.cancel()
        if isinstance(reply, Failed):
            raise reply
        return reply

    def interrupt(self) -> None:
        """From any thread."""
        if child := self._child:
            child.kill()

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(BrokenPipeError), child:
                child.kill()
