"""The `battlewheel` shell command."""

import argparse
import asyncio
import io
import logging
import os
import re
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.core.errors import Refusal
from bot.core.fight.hooks import HIT_POINT_BASES
from bot.core.rules.checks import Base
from bot.files.creature_files import describe_file
from bot.playtest.running import DEFAULT_FIGHTS, DEFAULT_SEED, Playtest
from bot.settings import BadSettings, load_settings
from bot.storage import upkeep
from bot.storage.database import UnusableDatabase
from bot.storage.erasures import Erasure


async def _until_stopped(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.current_task()
    assert task
    # Windows has no signal handlers here. asyncio handles Ctrl-C itself.
    with suppress(NotImplementedError):
        for stop in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(
                stop, lambda: task.cancelling() or task.cancel()
            )
    with suppress(asyncio.CancelledError):
        await work


def _run(args: argparse.Namespace) -> None:
    from bot.subcommands.run import run

    asyncio.run(_until_stopped(run(load_settings())))


def _demo(args: argparse.Namespace) -> None:
    from bot.subcommands.demo import run_demo

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    asyncio.run(_until_stopped(run_demo(args.fight, args.port, not args.no_browser)))


def _check(args: argparse.Namespace) -> None:
    if args.file:
        print(describe_file(args.file, Base(args.base)))
        return
    settings = load_settings()
    print(upkeep.check(settings.database))
    settings.require_token()
    print("The settings are in order. Only `battlewheel run` asks Discord about the token.")


def _playtest(args: argparse.Namespace) -> None:
    from bot.subcommands.playtest import play_file, print_results, read_scenario

    playtest = Playtest(read_scenario(args.file, args.compare), args.fights, args.seed)
    asyncio.run(_until_stopped(play_file(playtest, args.workers)))
    print_results(playtest, args.json)


def _count(typed: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", typed):
        raise argparse.ArgumentTypeError("it should be a whole number from 1 to 999999999")
    return int(typed)


def _backup(args: argparse.Namespace) -> None:
    database = load_settings().database
    upkeep.backup(database, args.file)
    print(f"Copied {database} to {args.file}.")


def _erase(args: argparse.Namespace) -> None:
    from bot.subcommands.erase import erase

    asyncio.run(erase(load_settings().database, Erasure(args.kind, _discord_id(args.id))))
    print(f"The {args.kind}'s data is erased. Backups still hold it, until you delete them.")


def _discord_id(typed: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{16,18}", typed) or int(typed) >= 2**63:
        raise Refusal("That is not a Discord id, which is a number of 17 to 19 digits.")
    return int(typed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="battlewheel", description="Tabletop combat for Discord.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord").set_defaults(do=_run)

    demo = commands.add_parser("demo", help="play at a practice table in the browser")
    demo.add_argument("fight", nargs="?", default="bridge", help="a ready-made fight, or none")
    demo.add_argument("--port", type=int, help="the loopback port; by default any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.set_defaults(do=_demo)

    check = commands.add_parser("check", help="check the settings and the database, or a file")
    check.add_argument(
        "file", nargs="?", type=Path, help="stat blocks or a roster to read and print"
    )
    check.add_argument("--base", choices=HIT_POINT_BASES, default="classic", help="its game")
    check.set_defaults(do=_check)

    playtest = commands.add_parser("playtest", help="play a GM's export many times")
    playtest.add_argument("file", type=Path, help="a file from /encounter export")
    playtest.add_argument("--fights", type=_count, default=DEFAULT_FIGHTS, metavar="N")
    playtest.add_argument("--seed", type=int, default=DEFAULT_SEED, metavar="S")
    playtest.add_argument(
        "--compare", default="", metavar="RULE", help="a rule to try on and off, or RULE=VALUE"
    )
    playtest.add_argument("--json", action="store_true", help="print the counts as JSON")
    playtest.add_argument("--workers", type=_count, metavar="N", help="by default, one a core")
    playtest.set_defaults(do=_playtest)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, help="the new file to write")
    backup.set_defaults(do=_backup)

    erase = commands.add_parser("erase", help="delete all that is stored for a server")
    erase.add_argument("id", metavar="SERVER_ID")
    erase.set_defaults(do=_erase, kind="server")

    forget = commands.add_parser("forget", help="delete a user's saved things, id and name")
    forget.add_argument("id", metavar="USER_ID")
    forget.set_defaults(do=_erase, kind="user")
    return parser


def main() -> None:
    args = _parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    os.umask(0o077)  # The database and its backups hold the GMs' secrets.
    try:
        with suppress(KeyboardInterrupt):
            args.do(args)
    except (BadSettings, UnusableDatabase, Refusal) as error:
        sys.exit(str(error))
