"""Writing a file so that an interrupted run leaves no truncated one."""

from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Create or replace the file in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
