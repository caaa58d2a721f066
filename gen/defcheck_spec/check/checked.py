"""Checks the entries that tell the plugin what to add to checked code's calls of libc."""

from collections.abc import Iterator

from ..parse.tree import Node
from ..resolve.prototypes import prototype_of
from .entry import CheckedCall, Entry
from .scope import Scope

# The plugin's own names for the hook arguments that are not the call's.
SPECIAL_ARGUMENTS = {"ret": "theResult", "SIZE_MAX": "noLimit"}


def checked_function(scope: Scope, node: Node) -> Iterator[Entry]:
    names = [formal.token for formal in node[1].children]

    def position(name: Node) -> str:
        if name.token not in names:
            raise name.error(f"there is no parameter '{name.token}'")
        return str(names.index(name.token))

    hook, formats, stores = map(node.find, ("hook", "formats", "stores"))
    arguments = hook.children[1:] if hook else ()
    call = CheckedCall(
        hook.name if hook else "",
        [SPECIAL_ARGUMENTS.get(name.token) or position(name) for name in arguments],
        position(formats[0]) if formats else "",
        position(stores[0]) if stores else "",
        node.find("writes_more") is not None,
    )
    for symbol in node[0].children:
        # The compiler calls these in place of others, and no header declares them.
        if not symbol.token.startswith("__"):
            count = len(prototype_of(scope.file, symbol).parameters)
            if count != len(names):
                raise symbol.error(f"{symbol.token} takes {count} argument(s), not {len(names)}")
        yield Entry("checked", symbol.token, symbol.token, symbol, [], checked_call=call)
