"""Make standard output and error behave alike on every system, whoever writes to them."""

import errno
import io
import os
import sys
from typing import Any, BinaryIO, TextIO, cast


def prepare() -> None:
    """Files and pipes get UTF-8, whatever the locale, and a closed pipe is a BrokenPipeError."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="surrogateescape")
    sys.stdout, sys.stderr = _prepared(sys.stdout), _prepared(sys.stderr)


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:  # the program was started without it
        stream = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    if stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    buffer = io.BufferedWriter(_Redirected(stream))
    return io.TextIOWrapper(buffer, "utf-8", "backslashreplace", line_buffering=True)


class _Redirected(io.RawIOBase):
    """The file or pipe behind a stream. It fails at most once, so that exiting can flush it."""

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream  # closes the file if it is let go
        self._file = cast(BinaryIO, getattr(stream.buffer, "raw", stream.buffer))
        self._has_failed = False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, data: Any) -> int:
        if self._has_failed:
            return len(data)
        try:
            return self._file.write(data)
        except OSError as error:
            self._has_failed = True
            if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise
