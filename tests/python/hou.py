"""A stand-in for the few parts of Houdini's `hou` module that the emitted script uses.

It records what the script does. It cooks nothing.
"""

import copy

calls = []
selected = []
has_ui = True
cook_errors = []


class OperationFailed(Exception):
    pass


class ParmTemplate:
    def __init__(self, name, label, num_components, default_value, min, max):
        assert num_components == len(default_value) == 1 and min < max
        assert name.isidentifier() and name.isascii()
        self.name, self.label, self.default = name, label, default_value[0]
        self.range = (min, max)


class IntParmTemplate(ParmTemplate):
    pass


class FloatParmTemplate(ParmTemplate):
    pass


class ParmTemplateGroup:
    def __init__(self):
        self.templates = {}

    def find(self, name):
        return self.templates.get(name)

    def append(self, template):
        assert template.name not in self.templates
        self.templates[template.name] = template

    def replace(self, name, template):
        assert name in self.templates and name == template.name
        self.templates[name] = template

    def remove(self, name):
        del self.templates[name]


class Parm:
    def __init__(self, name, value):
        self.name, self.value = name, value

    def set(self, value):
        assert type(value) is type(self.value)
        calls.append("set " + self.name)
        self.value = value


class NodeType:
    def __init__(self, name):
        self.name = lambda: name


class Geometry:
    def saveToFile(self, path):
        calls.append("save " + path)


class Node:
    def __init__(self, path, type_name):
        self.path, self.type = (lambda: path), (lambda: NodeType(type_name))
        self.children, self.user_data = {}, {}

    def node(self, name):
        return self.children.get(name)

    def createNode(self, type_name, name):
        calls.append("create " + type_name)
        kind = SopNode if type_name == "attribwrangle" else Node
        return self.children.setdefault(name, kind(self.path() + "/" + name, type_name))

    def userData(self, key):
        return self.user_data.get(key)

    def setUserData(self, key, value):
        self.user_data[key] = value


class SopNode(Node):
    def __init__(self, path, type_name):
        super().__init__(path, type_name)
        self.own = {name: Parm(name, value) for name, value in [("class", 2), ("vex_precision", "auto"), ("snippet", "")]}
        self.group, self.spare = ParmTemplateGroup(), {}

    def parm(self, name):
        return self.own.get(name) or self.spare.get(name)

    def parmTemplateGroup(self):
        return copy.deepcopy(self.group)

    def setParmTemplateGroup(self, group):
        calls.append("set sliders")
        self.group = group
        self.spare = {name: self.spare.get(name) or Parm(name, new.default) for name, new in group.templates.items()}

    def setDisplayFlag(self, on):
        calls.append("display")

    def setRenderFlag(self, on):
        calls.append("render")

    def cook(self, force):
        calls.append("cook")
        if cook_errors:
            raise OperationFailed()

    def errors(self):
        return tuple(cook_errors)

    def warnings(self):
        return ()

    def geometry(self):
        return Geometry()


objects = Node("/obj", "obj")


def node(path):
    assert path == "/obj"
    return objects


def selectedNodes():
    return tuple(selected)


def isUIAvailable():
    return has_ui
