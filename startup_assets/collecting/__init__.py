"""Turn what the spiders read into facts."""

from startup_assets.collecting.source import Finished, Source, Task

__all__ = ["Finished", "Source", "Task"]
