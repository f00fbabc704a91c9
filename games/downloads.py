"""Files that are sent while they are being made."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import close_old_connections, connection
from django.http import StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header


def download(filename: str, content_type: str, chunks: Iterator[bytes]) -> StreamingHttpResponse:
    """`chunks` may query. Given it directly, Django would read it all into a list under ASGI."""
    language = translation.get_language()

    def next_chunk() -> bytes | None:
        with translation.override(language):
            chunk = next(chunks, None)
        if not connection.in_atomic_block:
            close_old_connections()  # a slow reader must not keep one from the pool
        return chunk

    async def stream() -> AsyncIterator[bytes]:
        while (chunk := await sync_to_async(next_chunk)()) is not None:
            yield chunk

    headers = {
        "Content-Disposition": content_disposition_header(True, filename),
        # GZipMiddleware would make a gzip file of each chunk, and browsers read only the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(stream(), content_type=content_type, headers=headers)
