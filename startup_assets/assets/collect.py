"""The assets that bring in facts from outside."""

import dagster as dg

assets: list[dg.AssetsDefinition] = []
