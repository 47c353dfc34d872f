"""Downloads the workbook behind a Google Sheets link."""

import re
from time import monotonic
from typing import TYPE_CHECKING

from levelsmith.errors import FileError, UsageError
from levelsmith.limits import MAX_FILE_BYTES
from levelsmith.text.characters import printable
from levelsmith.version import VERSION

if TYPE_CHECKING:
    from http.client import HTTPResponse

FILE_NAME = "sheet.weaver.xlsx"
"""A download is read as a file of this name."""
SILENCE_SECONDS = 15.0
DOWNLOAD_SECONDS = 60.0

_SHEET = re.compile(
    r"(?P<host>https?://[\w.:\[\]-]+)/spreadsheets(?:/u/\d+)?/d/"
    r"(?P<published>e/)?(?!e/)(?P<id>[\w-]+)([/?#].*)?",
    re.IGNORECASE | re.ASCII,
)
_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", re.IGNORECASE)
_HOW_TO_SHARE = 'In Google Sheets, choose Share and set General access to "Anyone with the link"'
_HOW_TO_PUBLISH = "In Google Sheets, choose File, Share, Publish to web, and publish the entire document"
_CHUNK = 256 * 1024


class _DownloadError(Exception):
    """A download failed, and the message is the cause."""


def is_link(name: str) -> bool:
    return name.lower().startswith(("https://", "http://"))


def download(link: str) -> bytes:
    """Stops soon after the limit of a file's size, so that the caller can tell one that is past it."""
    # These take longer to import than most checks take to run.
    from http.client import HTTPException
    from urllib.error import HTTPError, URLError

    address = _export_address(link)
    try:
        with _open(address) as response:
            return _workbook_in(response)
    except HTTPError as error:
        error.close()
        cause = _refusal(error.code)
    except URLError as error:
        cause = _breakdown(error.reason)
    except (OSError, HTTPException, ValueError) as error:
        cause = _breakdown(error)
    except _DownloadError as error:
        cause = str(error)
    if _parts(link)["published"]:
        cause = cause.replace(_HOW_TO_SHARE, _HOW_TO_PUBLISH)
    raise FileError(printable(f"cannot read {link}: {cause}"))


def sheet_id(link: str) -> str:
    return _parts(link)["id"]


def _parts(link: str) -> re.Match[str]:
    if match := _SHEET.fullmatch(link.strip()):
        return match
    raise UsageError(
        f"{printable(link)} is not a link to a Google sheet. "
        "Copy the address that you edit it at: https://HOST/spreadsheets/d/ID/edit"
    )


def _export_address(link: str) -> str:
    """Returns the address of the whole workbook, whichever tab or form the link itself asks for."""
    parts = _parts(link)
    export = "e/{}/pub?output=xlsx" if parts["published"] else "{}/export?format=xlsx"
    return f"{parts['host']}/spreadsheets/d/{export.format(parts['id'])}"


def _open(address: str) -> "HTTPResponse":
    from urllib.request import Request, urlopen

    request = Request(address, headers={"User-Agent": f"levelsmith/{VERSION}"})
    response: HTTPResponse = urlopen(request, timeout=SILENCE_SECONDS)
    return response


def _workbook_in(response: "HTTPResponse") -> bytes:
    deadline = monotonic() + DOWNLOAD_SECONDS
    data = bytearray()
    while len(data) <= MAX_FILE_BYTES and (chunk := response.read1(_CHUNK)):
        data += chunk
        if monotonic() > deadline:
            raise _DownloadError(
                f"the download timed out: it was not done after {DOWNLOAD_SECONDS:g} seconds"
            )
    is_html = response.headers.get_content_type() == "text/html" or _PAGE.match(data)
    if is_html and not data.startswith(b"PK"):
        raise _DownloadError(f"the server sent a sign-in page, so the sheet is private. {_HOW_TO_SHARE}")
    if len(data) <= MAX_FILE_BYTES and getattr(response, "length", None):
        raise _DownloadError("the connection closed before the whole sheet had come; try again")
    return bytes(data)


def _refusal(status: int) -> str:
    if status in (401, 403):
        return f"the sheet is not shared (HTTP {status}). {_HOW_TO_SHARE}"
    if status in (404, 410):
        return f"the sheet was not found (HTTP {status}); it was deleted, or the link was not copied whole"
    if status < 400:
        return "the server's redirects go round in a circle, or lead nowhere"
    return f"the server answered HTTP {status}; try again later"


def _breakdown(reason: object) -> str:
    if isinstance(reason, TimeoutError):
        return f"the request timed out: the server sent nothing for {SILENCE_SECONDS:g} seconds"
    return f"the connection failed ({getattr(reason, 'strerror', None) or reason})"
