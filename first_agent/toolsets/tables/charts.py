"""A query's rows as a PNG."""

import datetime
import io
import math
import re
import textwrap
import threading
from collections.abc import Sequence
from typing import Any

from first_agent.support.errors import ToolError
from first_agent.support.text import one_line
from first_agent.toolsets.tables import messages as say
from first_agent.toolsets.tables.fonts import families_for

MAX_POINTS = 5_000
_MOST_LABELS = {"bar": 40, "pie": 8}
# Okabe and Ito chose these so that colour-blind readers can tell them apart.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#666666")
_MARKERS = "osD^vPX*"
_one_at_a_time = threading.Lock()  # matplotlib's settings belong to the whole process
Series = dict[str, list[float]]


def drawn(names: list[str], rows: list[list[Any]], kind: str, title: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    labels, series, measure = _split(names, rows, kind)
    texts = [title, *names, *series, *(each for each in labels if isinstance(each, str))]
    with _one_at_a_time:
        style: Any = {"font.family": families_for("".join(texts)), "font.size": 11}
        style |= {"axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True}
        with matplotlib.rc_context(style):
            figure = Figure(figsize=(8, 4.8), dpi=150, layout="constrained")
            axes = figure.subplots()
            axes.set_xlabel(_text(names[0]))
            axes.set_ylabel(_text(measure))
            {"bar": _bars, "pie": _pie}.get(kind, _points)(axes, labels, series, kind)
            figure.suptitle(
                textwrap.fill(_text(title, 120), 80 if title.isascii() else 36), size=14
            )
            if len(series) > 1:
                figure.legend(loc="outside right upper", frameon=False)
            figure.savefig(picture := io.BytesIO(), format="png")
    return picture.getvalue()


def _split(names: list[str], rows: list[list[Any]], kind: str) -> tuple[list[Any], Series, str]:
    """The labels, each series of numbers, and what those measure."""
    if not rows or len(names) < 2:
        raise ToolError(say.CHART_NEEDS_COLUMNS() if rows else say.NO_ROWS())
    if len(rows) > MAX_POINTS:
        raise ToolError(say.TOO_MANY_POINTS(kind=kind, most=MAX_POINTS))
    labels, measure = [row[0] for row in rows], ", ".join(names[1:])
    columns = {name: [row[at] for row in rows] for at, name in enumerate(names) if at}
    if len(names) == 3 and any(isinstance(row[1], str) for row in rows):  # month, region, sales
        cells, measure = {(row[0], row[1]): row[2] for row in rows}, names[2]
        if kind == "scatter":
            groups = dict.fromkeys(row[1] for row in rows)
            columns = {str(x): [row[2] if row[1] == x else None for row in rows] for x in groups}
        elif len(cells) == len(rows):
            labels = list(dict.fromkeys(labels))
            columns = {str(group): [cells.get((x, group)) for x in labels] for _, group in cells}
    if not all(x is None or type(x) in (int, float) for own in columns.values() for x in own):
        raise ToolError(say.CHART_NEEDS_COLUMNS())
    if len(labels) > (most := _MOST_LABELS.get(kind, MAX_POINTS)):
        raise ToolError(say.TOO_MANY_POINTS(kind=kind, most=most))
    if len(columns) > (most := 1 if kind == "pie" else len(_COLOURS)):
        raise ToolError(say.TOO_MANY_SERIES(kind=kind, most=most))
    series = {name: [math.nan if x is None else x for x in own] for name, own in columns.items()}
    return labels, series, measure


def _bars(axes: Any, labels: list[Any], series: Series, kind: str) -> None:
    """Long labels are easier to read beside bars that lie on their side."""
    texts, width = [_text(each) for each in labels], 0.8 / len(series)
    lies = len(texts) * max(len(each.encode("gb18030", "replace")) + 2 for each in texts) > 80
    for number, (name, values) in enumerate(series.items()):
        places = [at - 0.4 + width * (number + 0.5) for at in range(len(texts))]
        draw = axes.barh if lies else axes.bar
        bars = draw(places, values, width, color=_COLOURS[number], label=_text(name))
        if len(texts) * len(series) <= (40 if lies else 10):
            axes.bar_label(bars, [_figure(each) for each in values], padding=2, size=9)
    across, along = (axes.yaxis, axes.xaxis) if lies else (axes.xaxis, axes.yaxis)
    across.set_ticks(range(len(texts)), texts)
    along.set_major_formatter(lambda value, _: _tick(value))
    along.grid(color="#e5e5e5")
    axes.margins(**{"x" if lies else "y": 0.14})
    if lies:
        axes.set(xlabel=axes.get_ylabel(), ylabel=axes.get_xlabel())
        axes.locator_params(axis="x", nbins=5)
        axes.invert_yaxis()
        axes.figure.set_figheight(max(4.8, 1.5 + 0.26 * len(texts)))


def _pie(axes: Any, labels: list[Any], series: Series, kind: str) -> None:
    (values,) = series.values()
    if not all(each >= 0 for each in values) or not sum(values):
        raise ToolError(say.PIE_NEEDS_SHARES())
    wedges = axes.pie(values, colors=_COLOURS, startangle=90, counterclock=False)[0]
    for wedge in wedges:
        wedge.set_edgecolor("white")
    pairs = zip(labels, values, strict=True)
    texts = [f"{_text(label)}: {_figure(x)} ({x / sum(values):.1%})" for label, x in pairs]
    heading = f"{axes.get_xlabel()}: {axes.get_ylabel()}"
    axes.figure.legend(wedges, texts, title=heading, loc="outside right center", frameon=False)
    axes.set(xlabel="", ylabel="")


def _points(axes: Any, labels: list[Any], series: Series, kind: str) -> None:
    places = _on_an_axis(labels)
    order = sorted(range(len(labels)), key=lambda at: places[at]) if places else range(len(labels))
    for number, (name, values) in enumerate(series.items()):
        axes.plot(
            [places[at] if places else at for at in order],
            [values[at] for at in order],
            color=_COLOURS[number],
            label=_text(name),
            linestyle="-" if kind == "line" else "",
            marker=_MARKERS[number] if kind == "scatter" or len(labels) <= 40 else "",
            markersize=5,
        )
    if not places:
        shown = range(0, len(labels), math.ceil(len(labels) / 16))
        axes.set_xticks(shown, [_text(labels[at]) for at in shown])
    elif all(type(each) is int for each in places):
        axes.xaxis.get_major_locator().set_params(integer=True)
        axes.ticklabel_format(axis="x", style="plain", useOffset=False)
    if len(labels) > 5 and not (places and type(places[0]) in (int, float)):
        axes.figure.autofmt_xdate()
    axes.yaxis.set_major_formatter(lambda value, _: _tick(value))
    axes.grid(color="#e5e5e5")


def _on_an_axis(labels: Sequence[Any]) -> list[Any]:
    """Numbers and dates keep their distances. Empty, if the labels are neither."""
    if all(type(each) in (int, float) for each in labels):
        return list(labels)
    if all(re.fullmatch(r"\d{4}-\d\d-\d\d(?: [\d:]{8})?", str(each)) for each in labels):
        return [datetime.datetime.fromisoformat(each) for each in labels]
    return []


def _text(value: Any, most: int = 40) -> str:
    text = "NULL" if value is None else f"{value:.15g}" if type(value) is float else str(value)
    # To matplotlib, two dollar signs are a formula, and a name with _ first is for no legend.
    return re.sub(r"\A_", " _", one_line(text, most).replace("$", r"\$"))


def _tick(value: float) -> str:
    return f"{value:,.12g}"


def _figure(value: float) -> str:
    if math.isnan(value):
        return ""
    return f"{value:.3g}" if abs(value) < 1 else f"{value:,.2f}".rstrip("0").rstrip(".")
