"""A stand-in for the few parts of Houdini's `hou` module that the emitted script uses.

It records what the script does. It cooks nothing.
"""

from __future__ import annotations

import copy
import itertools

calls: list[str] = []
selected: list[Node] = []
has_ui = True
cook_errors: list[str] = []


class OperationFailed(Exception):
    pass


class ParmTemplate:
    def __init__(
        self, name: str, label: str, num_components: int, default_value: tuple[float], min: float, max: float
    ) -> None:
        assert num_components == len(default_value) == 1 and min < max
        assert name.isidentifier() and name.isascii()
        self.name, self.label, self.default = name, label, default_value[0]
        self.range = (min, max)


class IntParmTemplate(ParmTemplate):
    pass


class FloatParmTemplate(ParmTemplate):
    pass


class ParmTemplateGroup:
    def __init__(self) -> None:
        self.templates: dict[str, ParmTemplate] = {}

    def find(self, name: str) -> ParmTemplate | None:
        return self.templates.get(name)

    def append(self, template: ParmTemplate) -> None:
        assert template.name not in self.templates
        self.templates[template.name] = template

    def replace(self, name: str, template: ParmTemplate) -> None:
        assert name in self.templates and name == template.name
        self.templates[name] = template

    def remove(self, name: str) -> None:
        del self.templates[name]


class Parm:
    def __init__(self, name: str, value: float | str) -> None:
        self.name, self.value = name, value

    def set(self, value: float | str) -> None:
        assert type(value) is type(self.value)
        calls.append("set " + self.name)
        self.value = value

    def unexpandedString(self) -> str:
        assert isinstance(self.value, str)
        return self.value


class NodeType:
    def __init__(self, name: str) -> None:
        self.name = lambda: name


class Geometry:
    def saveToFile(self, path: str) -> None:
        calls.append("save " + path)


class Node:
    def __init__(self, path: str, type_name: str) -> None:
        self.full_path, self.node_type = path, NodeType(type_name)
        self.by_name: dict[str, Node] = {}
        self.user_data: dict[str, str] = {}

    def path(self) -> str:
        return self.full_path

    def type(self) -> NodeType:
        return self.node_type

    def node(self, name: str) -> Node | None:
        return self.by_name.get(name)

    def children(self) -> tuple[Node, ...]:
        return tuple(self.by_name.values())

    def createNode(self, type_name: str, name: str) -> Node:
        assert name.isidentifier() and name.isascii()
        calls.append("create " + type_name)
        numbered = (f"{name}{number or ''}" for number in itertools.count())
        name = next(free for free in numbered if free not in self.by_name)
        kind = SopNode if type_name == "attribwrangle" else Node
        self.by_name[name] = kind(self.path() + "/" + name, type_name)
        return self.by_name[name]

    def moveToGoodPosition(self, move_unconnected: bool) -> None:
        calls.append("place")

    def userData(self, key: str) -> str | None:
        return self.user_data.get(key)

    def setUserData(self, key: str, value: str) -> None:
        self.user_data[key] = value


class SopNode(Node):
    def __init__(self, path: str, type_name: str) -> None:
        super().__init__(path, type_name)
        own = [Parm("class", 2), Parm("vex_precision", "auto"), Parm("snippet", "")]
        self.own = {parm.name: parm for parm in own}
        self.group = ParmTemplateGroup()
        self.spare: dict[str, Parm] = {}

    def parm(self, name: str) -> Parm | None:
        return self.own.get(name) or self.spare.get(name)

    def parmTemplateGroup(self) -> ParmTemplateGroup:
        return copy.deepcopy(self.group)

    def setParmTemplateGroup(self, group: ParmTemplateGroup) -> None:
        calls.append("set sliders")
        self.group = group
        self.spare = {name: self.spare.get(name) or Parm(name, new.default) for name, new in group.templates.items()}

    def setDisplayFlag(self, on: bool) -> None:
        calls.append("display")

    def setRenderFlag(self, on: bool) -> None:
        calls.append("render")

    def cook(self, force: bool) -> None:
        calls.append("cook")
        if cook_errors:
            raise OperationFailed()

    def errors(self) -> tuple[str, ...]:
        return tuple(cook_errors)

    def warnings(self) -> tuple[str, ...]:
        return ()

    def geometry(self) -> Geometry:
        return Geometry()


objects = Node("/obj", "obj")


def node(path: str) -> Node:
    assert path == "/obj"
    return objects


def selectedNodes() -> tuple[Node, ...]:
    return tuple(selected)


def isUIAvailable() -> bool:
    return has_ui
