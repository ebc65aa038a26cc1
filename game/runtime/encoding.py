"""Which encoding a file that somebody saved is in."""

UNICODE_WITH_MARK = ("utf-8-sig", "utf-16", "utf-32")
UNICODE = (*UNICODE_WITH_MARK, "utf-8", "utf-16-le", "utf-16-be")
CODE_PAGES = (
    *("cp1250", "cp1252", "cp1251", "iso8859-2"),
    *("cp852", "cp850", "mac-latin2", "mac-roman"),
)


def encoding_of(data: bytes) -> str | None:
    """The encoding of a text, or None if it is none.

    A code page is a guess, and a poor one from few accents.
    """
    import chardet  # Only now: it would add to the server's start-up time and memory.

    # Given every encoding that it knows, it misreads more short lists.
    known = ("ascii", *UNICODE, *CODE_PAGES)
    found = chardet.detect(data, max_bytes=2**21, include_encodings=known, compat_names=False)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]
