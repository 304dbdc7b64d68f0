"""Puts a Wave Function Collapse wrangle in a Houdini scene. Made by wfcvex.

In the Python Source Editor or on a shelf button, it creates the node with its
sliders. Run again, it updates that node and keeps the slider values. Select a
wrangle that it made earlier to update that one instead.

    hython SCRIPT OUT.bgeo.sc

cooks the wrangle and saves the geometry for `wfcvex crosscheck`.
"""

import sys
from typing import List, NamedTuple, Optional

import hou

# The node is /obj/CONTAINER/NODE. Change NODE to keep several tile sets in one scene.
CONTAINER = 'wfcvex'
NODE = 'wfc'
# The key of the user data that marks our node and lists its sliders.
MARK = 'wfcvex_sliders'


class Slider(NamedTuple):
    name: str
    label: str
    is_integer: bool
    low: float
    high: float


SLIDERS: List[Slider] = [
{%- for slider in sliders %}
    Slider({{ slider.name }}, {{ slider.label }}, {% if slider.is_integer %}True{% else %}False{% endif %}, {{ slider.reach[0] }}, {{ slider.reach[1] }}),
{%- endfor %}
]

WRANGLE_LINES: List[str] = [
{%- for line in lines %}
    {{ line }},
{%- endfor %}
]


def child(parent: hou.Node, name: str, node_type: str) -> hou.Node:
    found: Optional[hou.Node] = parent.node(name)
    if found is None:
        return parent.createNode(node_type, name)
    if found.type().name() != node_type:
        raise RuntimeError('%s exists and is not a %s node' % (found.path(), node_type))
    return found


def find_wrangle() -> hou.SopNode:
    marked = [node for node in hou.selectedNodes() if node.userData(MARK) is not None]
    if marked:
        wrangle = marked[0]
    else:
        objects = hou.node('/obj')
        assert objects is not None
        wrangle = child(child(objects, CONTAINER, 'geo'), NODE, 'attribwrangle')
    assert isinstance(wrangle, hou.SopNode)
    return wrangle


def parm(node: hou.SopNode, name: str) -> hou.Parm:
    found: Optional[hou.Parm] = node.parm(name)
    if found is None:
        raise RuntimeError('%s has no parameter %s' % (node.path(), name))
    return found


def slider_template(slider: Slider) -> hou.ParmTemplate:
    if slider.is_integer:
        return hou.IntParmTemplate(
            slider.name, slider.label, 1, default_value=(0,), min=int(slider.low), max=int(slider.high)
        )
    return hou.FloatParmTemplate(
        slider.name, slider.label, 1, default_value=(0.0,), min=slider.low, max=slider.high
    )


def update_sliders(node: hou.SopNode) -> None:
    """Replaces templates in place, so that each slider keeps its value or its keyframes."""
    group = node.parmTemplateGroup()
    names = [slider.name for slider in SLIDERS]
    for name in (node.userData(MARK) or '').split():
        if name not in names and group.find(name) is not None:
            group.remove(name)
    for slider in SLIDERS:
        if group.find(slider.name) is None:
            group.append(slider_template(slider))
        else:
            group.replace(slider.name, slider_template(slider))
    node.setParmTemplateGroup(group)
    node.setUserData(MARK, ' '.join(names))


def install() -> hou.SopNode:
    node = find_wrangle()
    is_new = node.userData(MARK) is None
    update_sliders(node)
    parm(node, 'class').set(0)
    parm(node, 'vex_precision').set('32')
    # Last, as compiled code does not notice sliders that are added after it.
    parm(node, 'snippet').set('\n'.join(WRANGLE_LINES) + '\n')
    if is_new:
        node.setDisplayFlag(True)
        node.setRenderFlag(True)
    return node


def export(node: hou.SopNode, path: str) -> None:
    try:
        node.cook(force=True)
    except hou.OperationFailed:
        pass  # The node's own errors say more than the exception does.
    for warning in node.warnings():
        print('warning: ' + warning, file=sys.stderr)
    geometry: Optional[hou.Geometry] = None if node.errors() else node.geometry()
    if geometry is None:
        sys.exit('error: ' + '\n'.join(node.errors()))
    geometry.saveToFile(path)


def main() -> None:
    node = install()
    if not hou.isUIAvailable() and len(sys.argv) > 1:
        export(node, sys.argv[1])


main()

