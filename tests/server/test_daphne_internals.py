"""What `club.server.daphne` uses of Daphne, Twisted and Autobahn beyond their documentation.

The libraries' source is read, not imported, because importing Daphne's server makes an event loop.
"""

import ast
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

from harness.server import ROOT

PACKAGE = ROOT / "club" / "server" / "daphne"

# A module, or a class in it, and the attributes that we call, read, set or override.
UNDOCUMENTED = {
    "daphne.server": "twisted_loop",
    "daphne.server:Server": """
        connections create_application endpoints kill_all_applications run stop timeout_checker
    """,
    "daphne.http_protocol:HTTPFactory": "buildProtocol",
    "daphne.http_protocol:WebRequest": "check_timeouts",
    "daphne.ws_protocol:WebSocketProtocol": "check_timeouts last_ping",
    "autobahn.websocket.protocol:WebSocketProtocol": """
        STATE_OPEN dropConnection failByDrop is_closed state
    """,
    "twisted.web.http:HTTPFactory": "log reactor",
    "twisted.web.http:HTTPChannel": """
        checkPersistence lineReceived requestDone requestFactory requests totalHeadersSize
    """,
    "twisted.web.http:Request": "channel gotLength handleContentChunk requestReceived transport",
    "twisted.protocols.policies:TimeoutMixin": "callLater resetTimeout",
    "twisted.internet.abstract:FileDescriptor": "connected dataBuffer disconnecting",
    "twisted.internet.tcp:Connection": "protocol",
    "twisted.internet.base:ReactorBase": "seconds",  # Documented, but not that it may be replaced.
}
DOCUMENTED = """
    connectionMade content dataReceived factory getHandle lineLengthExceeded loseConnection
    notifyFinish path pauseProducing registerProducer requestHeaders resumeProducing setHeader
    stopProducing timeOut unregisterProducer write
"""
# The names under which our code holds the libraries' objects.
HOLDERS = {"self", "super()", "protocol", "transport", "channel", "request", "reactor", "each"}


@cache
def attributes_of(owner):
    module, _, name = owner.partition(":")
    package, *inner = module.split(".")
    file = Path(find_spec(package).origin).parent.joinpath(*inner).with_suffix(".py")
    tree = ast.parse(file.read_text("utf-8"))
    if name:
        [tree] = (each for each in tree.body if getattr(each, "name", "") == name)
    return names_defined_in(tree)


def names_defined_in(tree):
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.Attribute(ast.Name("self"), name):
                names.add(name)
    return names


def names_that_we_use():
    used = set()
    for file in PACKAGE.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Attribute):
                if ast.unparse(node.value).rpartition(".")[2].lstrip("_") in HOLDERS:
                    used.add(node.attr)
            elif isinstance(node, ast.ClassDef) and node.bases:
                used |= {getattr(each, "name", "") for each in node.body}
                assigned = (each for each in node.body if isinstance(each, ast.Assign))
                used |= {ast.unparse(each.targets[0]) for each in assigned}
            elif isinstance(node, ast.ImportFrom) and node.module == "daphne.server":
                used |= {each.name for each in node.names}
    return used - {"__init__", ""}


@pytest.mark.parametrize("owner", UNDOCUMENTED)
def test_the_libraries_still_have_each_undocumented_attribute(owner):
    assert set(UNDOCUMENTED[owner].split()) <= attributes_of(owner)


def test_the_list_names_all_that_is_used_and_no_more():
    listed = set(" ".join(UNDOCUMENTED.values()).split())
    theirs = set().union(*map(attributes_of, UNDOCUMENTED))
    assert (names_that_we_use() & theirs) - set(DOCUMENTED.split()) == listed


def test_no_other_package_imports_them():
    importing = r"(?m)^ *(from|import) (daphne|twisted|autobahn)\b"
    for file in (each for app in ("club", "game", "lobby") for each in (ROOT / app).rglob("*.py")):
        if file.parent != PACKAGE:
            assert not re.search(importing, file.read_text("utf-8")), file
