"""Running the bot until it is told to stop. A failure to log in ends it, since a loop of logins costs the token."""

import asyncio
import logging
import signal
import ssl
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
import truststore

from elsewhen.discord.client.bot import Bot
from elsewhen.table import Campaigns, Refusal

AUTHENTICATION_FAILED = 4004
WRONG_TOKEN = "Discord does not accept the token; copy a new one from the portal's Bot page."


def run(token: str, campaigns: Campaigns, base_url: str | None, announce: Callable[[str], object]) -> None:
    """`announce` gets the invite link."""
    if not (token.isascii() and token.isprintable()):
        raise Refusal(WRONG_TOKEN)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(token, campaigns, base_url, announce))
    except discord.LoginFailure:
        raise Refusal(WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        wrong = closed.code == AUTHENTICATION_FAILED
        raise Refusal(WRONG_TOKEN if wrong else f"Discord closed the connection with code {closed.code}.") from None
    except discord.HTTPException as error:
        raise Refusal(f"Discord would not start the bot ({error.status}: {error.text[:300]}).") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal("Discord's certificate cannot be verified; check this computer's date, and any proxy.") from None
    except (aiohttp.ClientError, OSError):
        raise Refusal("Discord cannot be reached; check this computer's connection, and start the bot again.") from None


async def _serve(token: str, campaigns: Campaigns, base_url: str | None, announce: Callable[[str], object]) -> None:
    # The system's certificates, since python.org's Python for macOS comes with none.
    connector = aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    async with Bot(campaigns, base_url, connector) as bot:
        await bot.login(token)
        # Windows has no such handlers. Ctrl+C stops the bot there too.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, signal.raise_signal, signal.SIGINT)
        announce(bot.invite_link)
        await bot.connect()
