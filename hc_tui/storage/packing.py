"""Unpacking msgpack that anyone may have written, in bounded memory."""

from typing import Any

import msgpack

LARGEST = 8 << 20
"""Bytes in a save, or in one entry of a journal. A card battle's save has under 100,000."""
LONGEST = 10_000
"""Items in one list or map."""
MOST_ITEMS = 1_000_000
"""In all. One byte can unpack to a list that takes sixty."""
UNREADABLE = (ValueError, msgpack.UnpackException)


class Oversized(ValueError):
    pass


def unpack(data: bytes) -> Any:
    left = MOST_ITEMS

    def counted(items: Any) -> Any:
        nonlocal left
        if (left := left - len(items) - 1) < 0:
            raise Oversized(f"it has more than the limit of {MOST_ITEMS:,} items")
        return items

    return msgpack.unpackb(data, max_array_len=LONGEST, max_map_len=LONGEST, list_hook=counted, object_hook=counted)
