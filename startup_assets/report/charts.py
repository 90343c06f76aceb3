"""Plotly figures as plain data. They hold numbers and our own words only, as Plotly reads text as markup."""

from typing import Any

import polars as pl

Figure = dict[str, Any]
ACCENT, MUTED, LINE, CHOSEN = "#0b6b61", "#586573", "#e1e5ea", "#c2571a"


def calibration(deciles: pl.DataFrame) -> Figure | None:
    if deciles.is_empty():
        return None
    top = min(1.02, 1.1 * max(*deciles["predicted"], *deciles["observed"]))
    perfect = {"x": [0, 1], "y": [0, 1], "mode": "lines", "line": {"color": MUTED, "dash": "dot", "width": 1}}
    curve = _curve(deciles["predicted"], deciles["observed"], "Forecast %{x:.0%}, and %{y:.0%} raised")
    axis = {"tickformat": ".0%", "range": [-0.03 * top, top]}
    return _figure([perfect | {"hoverinfo": "skip"}, curve], "Forecast chance", "Share that raised", axis)


def frontier(points: pl.DataFrame) -> Figure | None:
    if points.is_empty():
        return None
    hover = "Proxy multiple %{y:.2f}, risk %{x:.2f}"
    chosen = points.filter("is_chosen")
    marked = _curve(chosen["proxy_risk"], chosen["proxy_multiple"], hover) | {
        "mode": "markers+text",
        "marker": {"color": CHOSEN, "size": 13},
        "text": "Yours",
        "textposition": "top center",
        "cliponaxis": False,
    }
    curve = _curve(points["proxy_risk"], points["proxy_multiple"], hover)
    return _figure([curve, marked], "Risk (standard deviation)", "Expected multiple (proxy)", {"tickformat": ".2f"})


def _curve(x: pl.Series, y: pl.Series, hover: str) -> Figure:
    return {
        "x": x.round(4).to_list(),
        "y": y.round(4).to_list(),
        "mode": "lines+markers",
        "line": {"color": ACCENT},
        "hovertemplate": f"{hover}<extra></extra>",
    }


def _figure(traces: list[Figure], x_title: str, y_title: str, axis: Figure) -> Figure:
    axis = axis | {"gridcolor": LINE, "zeroline": False, "fixedrange": True, "automargin": True}
    layout = {
        "xaxis": axis | {"title": {"text": x_title}},
        "yaxis": axis | {"title": {"text": y_title, "standoff": 10}},
        "showlegend": False,
        "margin": {"l": 50, "r": 16, "t": 10, "b": 40},
        "font": {"family": "-apple-system, BlinkMacSystemFont, Segoe UI, Roboto, Arial, sans-serif", "color": MUTED},
    }
    return {"data": traces, "layout": layout}
