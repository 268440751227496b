"""The response that carries a page's events."""

from collections.abc import AsyncIterator

from starlette.responses import StreamingResponse
from starlette.types import Scope, Send

from elsewhen.web.server.guards import SERVERS_SEND


class EventStream(StreamingResponse):
    """Its headers pass through all the middleware. That has nothing to do to an event, so these go around it."""

    def __init__(self, events: AsyncIterator[bytes], scope: Scope) -> None:
        super().__init__(events, media_type="text/event-stream", headers={"x-accel-buffering": "no"})
        self._events, self._write = events, scope[SERVERS_SEND]

    async def stream_response(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        async for event in self._events:
            await self._write({"type": "http.response.body", "body": event, "more_body": True})
        await send({"type": "http.response.body"})
