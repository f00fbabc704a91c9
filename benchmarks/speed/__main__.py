import argparse
import asyncio
import os
import resource

from . import club_night, events, moves, neighbours, process, tournament

PARTS = (
    *(moves.cost, moves.crowd, moves.workers, moves.age, moves.archive),
    *(club_night.lobbies, club_night.returning, club_night.mixed),
    *(events.events, tournament.pairing, tournament.tournament),
    *(neighbours.spectators, neighbours.thinking),
    *(process.engine, process.start, process.soak),
)


def main() -> None:
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser("python -m benchmarks.speed")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    names = parser.parse_args().parts or list(parts)
    if unknown := set(names) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))
    for name in names:
        print(f"\n{name}: {parts[name].__doc__} (load {os.getloadavg()[0]:.1f})", flush=True)
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
