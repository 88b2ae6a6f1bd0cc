"""The `waterskin` command, which wires everything together.

Most imports wait until a command runs, because each process in the pool loads this file too.
"""

from __future__ import annotations

import asyncio
import errno
import io
import ipaddress
import logging
import os
import secrets
import shutil
import sys
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import platformdirs

from waterskin import __version__, data_folder
from waterskin.store import sqlite_file
from waterskin.store.base import EVENTS_KEPT, Store, Unavailable, Unusable

if TYPE_CHECKING:
    from waterskin.service.restoring.renewing import Renewal
    from waterskin.service.service import Service


def _networks(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(each, strict=False)) for each in typed.replace(",", " ").split()]
    except ValueError as error:
        raise click.ClickException(f"WATERSKIN_WEBHOOK_ALLOW: {error}. Write it like 192.168.1.0/24.") from None


def _web_address(_: click.Context, __: click.Parameter, typed: str | None) -> str | None:
    if typed and not typed.strip().lower().startswith(("http://", "https://")):
        raise click.ClickException("WATERSKIN_PUBLIC_URL: write the whole address, like https://waterskin.example.org.")
    return typed.strip().rstrip("/") if typed else None


def _option(flag: str, help: str, **settings: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    variable = "WATERSKIN_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, help=help, **settings)


_webhook_allow = _option(
    "--webhook-allow", "Private addresses or ranges that webhooks may reach.", default="", callback=_networks
)
_data = _option(
    "--data",
    "The folder for backups, and for the parties unless they are in Redis.",
    default=platformdirs.user_data_path("waterskin", appauthor=False),
    type=click.Path(path_type=Path, readable=False),
    callback=lambda _, __, typed: typed.expanduser().absolute(),
)
_events_kept = _option(
    "--events-kept",
    "How many of its newest events each party's journal keeps.",
    default=EVENTS_KEPT,
    type=click.IntRange(100, EVENTS_KEPT),
)
_cut_journals_to = _option(
    "--cut-journals-to", "Repeat a lowered --events-kept here, to agree that older events are deleted.", type=int
)
_allow_unsafe_redis = _option("--allow-unsafe-redis", "Accept a Redis that can lose parties.", is_flag=True)
_servers_redis = _option("--redis", "The server's Redis, if it keeps parties there.", metavar="URL")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Food, water, sleep and weather bookkeeping for tabletop role-playing games."""
    # On Windows, output that is redirected is in the code page, which may lack some letters of a folder's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")


@main.command()
@_option("--host", "Use 0.0.0.0 to let other machines in.", default="127.0.0.1")
@_option("--port", "0 picks a free one.", default=8640, type=click.IntRange(0, 65535))
@_data
@_option("--redis", "Keep parties in Redis. Then `waterskin worker` does the ticks.", metavar="URL")
@_option("--public-url", "The address by which others reach this server.", metavar="URL", callback=_web_address)
@_option("--rate-limit", "Requests a minute for each caller. 0 turns it off.", default=6000, type=click.IntRange(0))
@_webhook_allow
@_events_kept
@_cut_journals_to
@_allow_unsafe_redis
def serve(
    host: str,
    port: int,
    data: Path,
    redis: str | None,
    public_url: str | None,
    rate_limit: int,
    webhook_allow: list[str],
    events_kept: int,
    cut_journals_to: int | None,
    allow_unsafe_redis: bool,
) -> None:
    """Serve the API and the companion page."""
    from waterskin.http import server
    from waterskin.http.app import make_app
    from waterskin_workers.jobs import Jobs
    from waterskin_workers.sweeper import sweeping

    try:
        address = server.claim(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(
                f"Port {port} is in use. Stop what is using it, or choose another with --port."
            ) from None
        raise click.ClickException(
            f"Can't listen on {host}, port {port}: {error.strerror}. Mend --host or --port."
        ) from None

    given_key = os.environ.get("WATERSKIN_ADMIN_KEY", "").strip()
    if not (given_key.isascii() and given_key.isprintable()):
        raise click.ClickException(
            "WATERSKIN_ADMIN_KEY travels in a header, so use only ASCII letters, digits and signs."
        )
    if redis and not given_key:
        raise click.ClickException("With Redis, set WATERSKIN_ADMIN_KEY to a long random secret. There is no default.")
    try:
        place = redis or data_folder.prepare(data)
        _back_up_before_upgrade(data, redis)
        admin_key = given_key or data_folder.admin_key(data)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else f"its {data_folder.ADMIN_KEY} file isn't UTF-8"
        raise click.ClickException(f"Can't keep data in {data}: {reason}. Choose another folder with --data.") from None
    except Unusable as error:
        raise click.ClickException(str(error)) from None
    key_file = None if given_key else data / data_folder.ADMIN_KEY

    async def run() -> None:
        async with (
            _opened(place, allow_unsafe_redis, admin_key, webhook_allow, events_kept, cut_journals_to) as service,
            nullcontext() if redis else sweeping(service, Jobs(service)),
        ):
            if redis:
                data_folder.note_redis(data, service.store.where)
            await server.serve(
                make_app(service, rate_limit, public_url),
                address,
                started=lambda: _greet(address, public_url, service.store, admin_key, key_file, redis),
                stopping=service.streams.close,
                overdue=service.abandon_long_work,
            )

    asyncio.run(run())


@main.command()
@_option("--redis", "The same Redis as the API's.", metavar="URL", required=True)
@_data
@_webhook_allow
@_events_kept
@_cut_journals_to
@_allow_unsafe_redis
def worker(
    redis: str,
    data: Path,
    webhook_allow: list[str],
    events_kept: int,
    cut_journals_to: int | None,
    allow_unsafe_redis: bool,
) -> None:
    """Tick schedules and deliver webhooks, for parties in Redis."""
    from waterskin_workers.rq_worker import work

    _back_up_before_upgrade(data, redis)
    # A worker answers no requests, so its admin key is one that nobody has.
    # Nor can it keep a reader waiting, so it makes more changes in a row, which takes fewer trips to Redis.
    opening = _opened(
        redis, allow_unsafe_redis, secrets.token_hex(), webhook_allow, events_kept, cut_journals_to, changes_in_a_row=16
    )
    work(redis, opening, started=lambda: click.echo("The worker is ticking schedules and delivering webhooks."))


@main.command()
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@_data
@_servers_redis
def backup(file: Path | None, data: Path, redis: str | None) -> None:
    """Copy all parties to FILE, or into the data folder's `backups`. The server may be running."""
    from waterskin import backups

    target = file.expanduser().absolute() if file else None
    with _in_one_line("Can't write the backup"):
        made, source = backups.back_up_redis(redis, data, target) if redis else backups.back_up(data, target)
    click.echo(f"Backed up {_parties(sqlite_file.count_parties(made))} from {source}")
    click.echo(f"The backup is {made}\nIt holds seeds and webhook secrets, so keep it private.")


@main.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_data
@_servers_redis
@_allow_unsafe_redis
def restore(file: Path, data: Path, redis: str | None, allow_unsafe_redis: bool) -> None:
    """Put the backup in FILE, or with - the one on standard input, in place of all parties. Stop the server first."""
    from waterskin import backups

    with _in_one_line(f"Can't restore into {data}"), _as_file(file, data) as source:
        if redis:
            restored = backups.restore_redis(redis, data, source, allow_unsafe_redis)
        else:
            restored = backups.restore(data, source)
    click.echo(f"Restored {_parties(restored.renewal.parties)} into {restored.into}")
    if restored.set_aside:
        click.echo(f"What was there before is kept as {restored.set_aside}")
    _tell_of_access(restored.renewal)


@main.command("after-restore")
@_option("--redis", "The Redis that was restored.", metavar="URL", required=True)
@_allow_unsafe_redis
def after_restore(redis: str, allow_unsafe_redis: bool) -> None:
    """Give each party a new version, after Redis's own files were restored. Run it before starting the servers."""
    from waterskin.service.restoring.renewing import renew

    async def run() -> Renewal:
        async with _store_at(redis, allow_unsafe_redis) as store:
            return await renew(store, time.time())

    with _in_one_line("Can't reach Redis"):
        renewal = asyncio.run(run())
    click.echo("Every party has a new version.")
    _tell_of_access(renewal)


def _back_up_before_upgrade(data: Path, redis: str | None) -> None:
    from waterskin import backups

    with _in_one_line(f"Can't back up the parties before upgrading them. Mend {data}, or name another with --data"):
        backup = backups.back_up_redis_before_upgrade(redis, data) if redis else backups.back_up_before_upgrade(data)
    if backup:
        click.echo(f"The parties are from an earlier release. Before upgrading them, a backup was made: {backup}")


@contextmanager
def _as_file(typed: Path, data: Path) -> Iterator[Path]:
    """Standard input is how a backup gets into a container, whose user couldn't read the host's private file."""
    if str(typed) != "-":
        yield typed.expanduser().absolute()
        return
    with sqlite_file.scratch(data_folder.backups(data) / "standard-input") as file:
        with file.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield file


def _tell_of_access(renewal: Renewal) -> None:
    if renewal.withdrawn:
        click.echo(f"Tokens, webhooks and grants that were removed since the backup stay removed: {renewal.withdrawn}.")
    if renewal.unchecked:
        click.echo(
            f"For {_parties(len(renewal.unchecked))}, there was no later data to compare the backup with. "
            "Any token, webhook or grant that was removed since the backup works again, so remove it again."
        )
    if renewal.turned_off:
        click.echo(
            f"Their webhooks that get secrets are turned off: {renewal.turned_off}. "
            "Retry each that you still want, and it carries on where it was."
        )


def _parties(count: int) -> str:
    return "1 party" if count == 1 else f"{count:,} parties"


@contextmanager
def _in_one_line(failed: str) -> Iterator[None]:
    try:
        yield
    except (Unusable, Unavailable) as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"{failed}: {error.strerror}.") from None


@asynccontextmanager
async def _opened(
    place: str | Path,
    allow_unsafe_redis: bool,
    admin_key: str,
    webhook_allow: list[str],
    events_kept: int,
    cut_journals_to: int | None,
    **limits: Any,
) -> AsyncGenerator[Service]:
    from waterskin.service.core import characters
    from waterskin.service.core.processes import ProcessRunner
    from waterskin.service.service import Service
    from waterskin.service.webhooks.sender import WebhookSender

    async with _store_at(place, allow_unsafe_redis) as store:
        await _agree_journal_limit(store, events_kept, cut_journals_to)
        with suppress(Unavailable):  # The first search tries again.
            await characters.build(store)
        sender = WebhookSender(webhook_allow)
        service = Service(store, admin_key, ProcessRunner(), sender, events_kept=events_kept, **limits)
        yield service
        await service.close()


async def _agree_journal_limit(store: Store, events_kept: int, cut_journals_to: int | None) -> None:
    from waterskin.service import journal_limit

    try:
        if cut_journals_to != events_kept and (lost := await journal_limit.events_lost_by(store, events_kept)):
            raise click.ClickException(
                f"--events-kept {events_kept} would delete the journals' oldest events for good, {lost:,} in all. "
                f"If you mean that, back up, and start once with --cut-journals-to {events_kept} as well "
                f"(WATERSKIN_CUT_JOURNALS_TO={events_kept})."
            )
    except Unavailable as error:
        # A damaged store may still be served, so long as no journal is cut unseen.
        if events_kept < EVENTS_KEPT:
            raise click.ClickException(str(error)) from None
    # A full store must still start, since deleting a party is how room is made.
    with suppress(Unavailable):
        await journal_limit.remember(store, events_kept)


@asynccontextmanager
async def _store_at(place: str | Path, allow_unsafe_redis: bool) -> AsyncGenerator[Store]:
    async with AsyncExitStack() as stack:
        try:
            if isinstance(place, Path):
                from waterskin.store.sqlite import SqliteStore

                store: Store = SqliteStore(place)
                stack.push_async_callback(store.close)
            else:
                from waterskin.store.redis import RedisStore

                store = await RedisStore.open(place, allow_unsafe=allow_unsafe_redis)
                stack.push_async_callback(store.close)
                await stack.enter_async_context(store.announced())
        except Unusable as error:
            raise click.ClickException(str(error)) from None
        yield store


def _greet(
    address: tuple[str, int], public_url: str | None, store: Store, key: str, key_file: Path | None, redis: str | None
) -> None:
    """The key is shown only if it is the data folder's, and only at a terminal, since other output ends up in logs."""
    host, port = address
    host = "127.0.0.1" if ipaddress.ip_address(host).is_unspecified else f"[{host}]" if ":" in host else host
    url = f"http://{host}:{port}"
    lines = [f"Waterskin is running at {url}", f"Its data is in {store.where}"]
    if key_file and sys.stdout.isatty():
        lines += [f"Its admin key is {key}", "", "Next, open this link. It signs you in, so keep it to yourself:"]
        lines.append(f"  {public_url or url}/#key={key}")
    else:
        lines += ["", f"Next, open {public_url or url} and sign in with the key in {key_file or 'WATERSKIN_ADMIN_KEY'}"]
    if redis:
        lines.append("Schedules and webhooks need a `waterskin worker` on the same Redis.")
    click.echo("\n".join([*lines, f"The API is described at {url}/docs. Press Ctrl+C to stop."]))
