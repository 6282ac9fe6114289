"""Just enough of a `dps serve` client to time it."""

from __future__ import annotations

import json
import os
import subprocess
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

NO_LIMITS = {
    "maxCommands": 2_000_000_000,
    "maxFunctionDepth": 100_000,
    "maxTicksPerRun": 100_000_000,
    "maxOutputEvents": 100_000_000,
    "maxSnapshotBytes": 2_000_000_000,
}


class Server:
    """One `dps serve` process."""

    def __init__(self, program: str) -> None:
        self._process = subprocess.Popen([program, "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdout is not None
        self._process.stdout.readline()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()

    def _send(self, method: str, params: Json) -> IO[bytes]:
        """Sends a request, and gives the stream that its answer comes on."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._process.stdin.write(json.dumps({"id": 1, "method": method, "params": params}).encode() + b"\n")
        self._process.stdin.flush()
        return self._process.stdout

    def exchange(self, method: str, **params: Any) -> bytes:
        """The answer to a request, not yet parsed."""
        return self._send(method, params).readline()

    def drain(self, method: str, **params: Any) -> None:
        """Reads the answer in large pieces and keeps none, so that the time is nearly all the server's."""
        answer = self._send(method, params).fileno()
        while (piece := os.read(answer, 1 << 17)) and not piece.endswith(b"\n"):
            pass

    def call(self, method: str, **params: Any) -> Json:
        response = json.loads(self.exchange(method, **params))
        if not response["ok"]:
            raise RuntimeError(response["error"]["message"])
        result: Json = response["result"]
        return result

    def peak_mib(self) -> float:
        """The most memory that the process has held. Linux only."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def write_pack(root: Path, functions: dict[str, str], files: dict[str, bytes] | None = None) -> None:
    """Writes a pack for 26.2."""
    metadata = {"pack": {"description": "benchmark", "min_format": 107, "max_format": 107}}
    (root / "pack.mcmeta").write_text(json.dumps(metadata))
    contents = {f"data/{name.replace(':', '/function/')}.mcfunction": text.encode() for name, text in functions.items()}
    for path, content in (contents | (files or {})).items():
        file = root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
