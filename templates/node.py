"""Puts a Wave Function Collapse wrangle in a Houdini scene. Made by wfcvex.

Run it from a shelf button or the Python shell. It creates a node for this tile
set, with its sliders. Run again, it updates that node, or the copies of it that
are selected, and keeps the slider values.

    hython SCRIPT OUT.bgeo.sc

cooks the wrangle and saves the geometry for `wfcvex crosscheck`.
"""

import contextlib
import json
import os
import sys
from typing import List, NamedTuple, Optional, Sequence

import hou

# A new node is /obj/CONTAINER/NODE.
CONTAINER = 'wfcvex'
NODE = {{ node }}
# Together these tell this tile set's nodes from those of any other.
TILE_SET = {{ name }}
TILES: List[str] = [
{%- for tile in tiles %}
    {{ tile }},
{%- endfor %}
]
# Keys of the user data in which a node records what this script gave it.
SLIDERS_KEY = 'wfcvex_sliders'
TILE_SET_KEY = 'wfcvex_tile_set'

GEOMETRY_ENDINGS = ('.bgeo.sc', '.bgeo.gz', '.bgeo', '.geo.gz', '.geo', '.obj', '.ply')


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


def container() -> hou.Node:
    objects = hou.node('/obj')
    assert objects is not None
    found: Optional[hou.Node] = objects.node(CONTAINER)
    if found is None:
        return objects.createNode('geo', CONTAINER)
    if found.type().name() != 'geo':
        raise RuntimeError(f'{found.path()} exists and is not a geo node')
    return found


def holds_this_set(node: hou.SopNode) -> bool:
    """An edited tile set keeps most of its tiles, and another file of the same name does not."""
    if node.userData(SLIDERS_KEY) is None:
        return False
    record = node.userData(TILE_SET_KEY)
    if record is None:
        # An older script left no record, but the node's code names its tiles.
        code = parm(node, 'snippet').unexpandedString()
        return is_most([f'"{tile}"' in code for tile in TILES])
    name, *tiles = json.loads(record)
    return name == TILE_SET and is_most([tile in TILES for tile in tiles])


def is_most(answers: List[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def own_nodes(nodes: Sequence[hou.Node]) -> List[hou.SopNode]:
    return [node for node in nodes if isinstance(node, hou.SopNode) and holds_this_set(node)]


def create_node() -> hou.SopNode:
    # Houdini numbers the name if it is taken.
    node = container().createNode('attribwrangle', NODE)
    assert isinstance(node, hou.SopNode)
    node.moveToGoodPosition(move_unconnected=False)
    node.setDisplayFlag(True)
    node.setRenderFlag(True)
    return node


def parm(node: hou.SopNode, name: str) -> hou.Parm:
    found: Optional[hou.Parm] = node.parm(name)
    if found is None:
        raise RuntimeError(f'{node.path()} has no parameter {name}')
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
    for name in (node.userData(SLIDERS_KEY) or '').split():
        if name not in names and group.find(name) is not None:
            group.remove(name)
    for slider in SLIDERS:
        if group.find(slider.name) is None:
            group.append(slider_template(slider))
        else:
            group.replace(slider.name, slider_template(slider))
    node.setParmTemplateGroup(group)
    node.setUserData(SLIDERS_KEY, ' '.join(names))


def install() -> hou.SopNode:
    nodes = own_nodes(hou.selectedNodes()) or own_nodes(container().children())[:1] or [create_node()]
    for node in nodes:
        update_sliders(node)
        node.setUserData(TILE_SET_KEY, json.dumps([TILE_SET, *TILES]))
        parm(node, 'class').set(0)
        parm(node, 'vex_precision').set('32')
        # Last, as compiled code does not notice sliders that are added after it.
        parm(node, 'snippet').set('\n'.join(WRANGLE_LINES) + '\n')
    return nodes[0]


def export(node: hou.SopNode, path: str) -> None:
    # The node's own errors say more than the exception does.
    with contextlib.suppress(hou.OperationFailed):
        node.cook(force=True)
    for warning in node.warnings():
        print('warning: ' + warning, file=sys.stderr)
    geometry: Optional[hou.Geometry] = None if node.errors() else node.geometry()
    if geometry is None:
        sys.exit('error: ' + '\n'.join(node.errors()))
    geometry.saveToFile(path)


def own_arguments() -> List[str]:
    """The command line, unless it belongs to Houdini or to a tool that imported or executed this text."""
    if __name__ != '__main__' or hou.isUIAvailable() or len(sys.argv) < 2:
        return []
    this_file = own_arguments.__code__.co_filename
    return sys.argv[1:] if os.path.realpath(this_file) == os.path.realpath(sys.argv[0]) else []


def main() -> None:
    arguments = own_arguments()
    if not arguments:
        install()
    # Houdini would write geometry over a file of any ending, a scene included.
    elif len(arguments) == 1 and arguments[0].lower().endswith(GEOMETRY_ENDINGS):
        export(install(), arguments[0])
    else:
        sys.exit('error: name one file to save, which ends in ' + ', '.join(GEOMETRY_ENDINGS))


main()

