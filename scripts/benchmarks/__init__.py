"""The measurements behind scripts/benchmark.py."""


def report(what: str, value: float, unit: str, most: float) -> bool:
    met = value <= most
    print(f"{what}: {value:.2f} {unit} (target: at most {most:g}){'' if met else '  MISSED'}")
    return met
