"""Reading format 1. Its files are never rewritten: their text is converted as it is read."""

import re

from terminal.rules.events import FORMAT_1_BOOT

# Format 1 fixes this layout, and the seal vouches for it.
_FIRST_ID = re.compile(rb'"id":"([^"]*)"')
_DATA = b',"data":{'
# A host name that was not UTF-8 was stored with these escapes, which are not valid JSON text.
_SURROGATE = re.compile(rb"(\\\\)|\\ud[89a-f][0-9a-f]{2}")


def as_format_2(body: bytes) -> bytes:
    """Lift each event's `data` to the top level, and add what stands in for its boot.

    The file is the boot and the serial is the uptime, so a mark can say how much it has heard.
    """
    if b"\\ud" in body:
        body = _SURROGATE.sub(lambda match: match[1] or b"?", body)
    first = _FIRST_ID.search(body)
    if not first:
        return body
    stamp = b',"dated":true,"boot":"%b%b","uptime":' % (FORMAT_1_BOOT.encode(), first[1])
    opening, *lines, closing, end = body.split(b"\n")
    events = []
    for line in lines:
        head, _, data = line.partition(_DATA)
        serial = head.partition(b'"serial":')[2].partition(b",")[0]
        fields = data.removesuffix(b",")[:-2]
        events.append(b"%b%b%b%b%b}" % (head, stamp, serial, b"," if fields else b"", fields))
    return opening + b",".join(events) + closing + end
