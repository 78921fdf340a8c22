"""Draws the comparison as an SVG that reads on light and dark pages."""

from typing import Any

_PANELS = [
    ("recall_at_10", "Evidence recall@10, %", "higher is better"),
    ("p50_ms", "Search at the median, ms", "lower is better"),
    ("messages_a_second", "Messages a second until searchable", "higher is better"),
    ("memory_mb", "Memory with stores, MB", "lower is better"),
]
_SYSTEMS = [("tiermem", "Tiermem", "#2563eb"), ("mem0", "mem0", "#94a3b8")]
_PANEL_WIDTH, _PANEL_HEIGHT, _LONGEST_BAR = 390, 100, 230


def draw(peers: dict[str, Any]) -> str:
    width, height = 2 * _PANEL_WIDTH + 20, 2 * _PANEL_HEIGHT + 16
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" role="img"'
        ' font-family="system-ui, sans-serif" font-size="13" fill="#0f172a">',
        "<title>Tiermem and mem0 on the same conversations</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="#fff"/>',
    ]
    for number, (figure, title, direction) in enumerate(_PANELS):
        left, top = 20 + number % 2 * _PANEL_WIDTH, 28 + number // 2 * _PANEL_HEIGHT
        parts.append(
            f'<text x="{left}" y="{top}"><tspan font-weight="600">{title}</tspan>'
            f'<tspan dx="8" fill="#64748b" font-size="11">{direction}</tspan></text>'
        )
        most = max(peers[system][figure] for system, _, _ in _SYSTEMS) or 1
        for row, (system, name, colour) in enumerate(_SYSTEMS):
            value, y = peers[system][figure], top + 12 + 27 * row
            length = _LONGEST_BAR * value / most
            parts += [
                f'<text x="{left}" y="{y + 15}">{name}</text>',
                f'<rect x="{left + 64}" y="{y}" width="{length:.1f}" height="21" rx="2" fill="{colour}"/>',
                f'<text x="{left + 70 + length:.1f}" y="{y + 15}">{value:,.{0 if value >= 100 else 1}f}</text>',
            ]
    return "\n".join([*parts, "</svg>", ""])
