"""Classifies failed requests to Discord."""

import logging
import secrets

import aiohttp
import discord

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
TOO_MANY_OLD_EDITS = 30046
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083
TOO_MANY_THREADS = 160006
CLOSED_DMS = (50007, 50278, 20026)
"""The user takes no direct messages or shares no server with the bot, or Discord bars its DMs."""

_CAUSES = {
    10003: "the channel has been deleted. The GM can use /encounter move from another one",
    50001: "I can't see that channel. Give me View Channel, or in a private thread @mention me",
    50013: "I lack a permission there: Send Messages (in Threads), Embed Links or Attach Files",
    THREAD_ARCHIVED: "Discord won't let me reopen the archived thread. A moderator can",
    TOO_MANY_THREADS: "this server has all the active threads that Discord allows. Close one",
    160005: "the thread is locked. Unlock it, or use /encounter move from another channel",
}


def is_refusal(error: Exception) -> bool:
    """Whether Discord rejected the request and would again.

    After any other failure, the request may have succeeded.
    """
    return (
        isinstance(error, discord.HTTPException)
        and error.status < 500
        and error.status != 429
        and error.code not in (ALREADY_ANSWERED, OPENING_DMS_TOO_FAST)
    )


def is_too_fast(error: Exception) -> bool:
    """Whether the bot was rate limited, so that a later retry will work."""
    if isinstance(error, discord.HTTPException):
        return error.status == 429 or error.code == OPENING_DMS_TOO_FAST
    return isinstance(error, discord.RateLimited)


def is_hopeless(error: Exception) -> bool:
    """Whether Discord rejected the message's content, so that no retry can work."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 413)
        and error.code not in (*_CAUSES, ALREADY_ANSWERED, OPENING_DMS_TOO_FAST)
    )


def is_closed_inbox(error: discord.HTTPException) -> bool:
    """Whether a direct message was refused for whom it is to, and not for what it holds."""
    return error.code in CLOSED_DMS or (is_refusal(error) and not is_hopeless(error))


def cause_of(error: Exception) -> str:
    if is_refusal(error):
        return _CAUSES.get(getattr(error, "code", 0), "Discord refuses it")
    if is_too_fast(error):
        return "Discord is making me wait. I'll try again"
    slow = "Discord is not answering" if isinstance(error, FAILURES) else "the database is busy"
    return f"{slow}. I'll try again"


def reported(error: Exception, doing: str) -> str:
    """Log an unexpected error, and return a reference that the user can quote."""
    reference = secrets.token_hex(4)
    log.error("Reference %s: %s", reference, doing, exc_info=error)
    return reference
