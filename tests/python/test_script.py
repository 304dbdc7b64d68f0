"""Runs the emitted scripts in the current folder against the stand-in for `hou`.

`kit`, `edited` and `namesake` all come from files called `kit.toml`. `twin` is `kit` under another name.
"""

import importlib
import pathlib
import runpy
import sys
import unittest
from unittest import mock

import hou


def run(script: str, *arguments: str) -> None:
    with mock.patch.object(sys, "argv", [script + ".py", *arguments]):
        runpy.run_path(script + ".py", run_name="__main__")


def container() -> hou.Node:
    return hou.objects.by_name["wfcvex"]


def wrangle(name: str) -> hou.SopNode:
    node = container().by_name[name]
    assert isinstance(node, hou.SopNode)
    return node


def add_wrangle(name: str, user_data: dict[str, str], script: str) -> hou.SopNode:
    container().createNode("attribwrangle", name).user_data = dict(user_data)
    wrangle(name).own["snippet"].set(pathlib.Path(script + ".vfl").read_text())
    return wrangle(name)


class ScriptTest(unittest.TestCase):
    def setUp(self) -> None:
        importlib.reload(hou)

    def assert_scene(self, **scripts: str) -> None:
        """The scene has just these nodes, each with the code of that script."""
        self.assertEqual(list(container().by_name), list(scripts))
        for name, script in scripts.items():
            self.assertEqual(wrangle(name).own["snippet"].value, pathlib.Path(script + ".vfl").read_text(), name)

    def test_it_creates_a_detail_wrangle_and_sets_the_code_after_the_sliders(self) -> None:
        run("kit")
        created = ["create geo", "create attribwrangle", "place", "display", "render"]
        self.assertEqual(hou.calls, [*created, "set sliders", "set class", "set vex_precision", "set snippet"])
        node = wrangle("wfc_kit")
        self.assertEqual([node.own["class"].value, node.own["vex_precision"].value], [0, "32"])
        grid, weight = node.group.templates["grid_tweak"], node.group.templates["tee_weight_tweak"]
        self.assertEqual((type(grid), grid.label, grid.range), (hou.IntParmTemplate, "Grid size (18 +)", (-17, 54)))
        self.assertEqual((type(weight), weight.range), (hou.FloatParmTemplate, (-1, 4)))

    def test_the_code_and_the_labels_arrive_unchanged(self) -> None:
        run("hostile")
        run("hostile")
        self.assert_scene(wfc_it_s_u00e9="hostile")
        labels = [template.label for template in wrangle("wfc_it_s_u00e9").group.templates.values()]
        self.assertIn("Weight of caf\u00e9 \u5ead \U0001f332 (1 +)", labels)
        self.assertIn("Weight of ch('x') ''' (1 +)", labels)

    def test_an_edited_set_keeps_its_node_its_values_and_the_artists_own_sliders(self) -> None:
        run("kit")
        node = wrangle("wfc_kit")
        node.spare["seed_tweak"].set(42)
        group = node.parmTemplateGroup()
        group.append(hou.IntParmTemplate("mine", "Mine", 1, (0,), 0, 1))
        node.setParmTemplateGroup(group)
        run("edited")
        self.assert_scene(wfc_kit="edited")
        self.assertEqual(node.spare["seed_tweak"].value, 42)
        self.assertLessEqual({"mine", "cross_weight_tweak"}, set(node.spare))
        self.assertNotIn("tee_weight_tweak", node.spare)

    def test_each_tile_set_has_its_own_node_whatever_is_selected(self) -> None:
        run("kit")
        hou.selected.append(wrangle("wfc_kit"))
        for script in ["twin", "namesake", "edited", "namesake", "twin"]:
            run(script)
        self.assert_scene(wfc_kit="edited", wfc_twin="twin", wfc_kit1="namesake")

    def test_it_updates_the_selected_copies_instead(self) -> None:
        run("kit")
        copies = [add_wrangle(name, wrangle("wfc_kit").user_data, "kit") for name in ["one", "two"]]
        hou.selected.extend([hou.objects, *copies])
        run("edited")
        self.assert_scene(wfc_kit="kit", one="edited", two="edited")

    def test_a_node_with_no_record_belongs_to_the_set_that_its_code_names(self) -> None:
        hou.objects.createNode("geo", "wfcvex")
        pathlib.Path("older.vfl").write_text('string kind_names[] = {"bend", "lawn", "line", "tee"};')
        add_wrangle("pasted", {}, "older")
        add_wrangle("wfc", {"wfcvex_sliders": ""}, "older")
        run("namesake")
        run("edited")
        run("twin")
        self.assert_scene(pasted="older", wfc="edited", wfc_kit="namesake", wfc_twin="twin")

    def test_only_hython_cooks_and_saves(self) -> None:
        run("kit", "out.bgeo.sc")
        self.assertNotIn("cook", hou.calls)
        hou.has_ui = False
        run("kit", "out.bgeo.sc")
        self.assertEqual(hou.calls[-2:], ["cook", "save out.bgeo.sc"])

    def test_it_saves_only_to_one_geometry_file(self) -> None:
        hou.has_ui = False
        for arguments in [["scene.hip"], ["out.geo.hipnc"], ["out"], ["in.geo", "out.geo"]]:
            with self.assertRaisesRegex(SystemExit, "name one file to save"):
                run("kit", *arguments)
        self.assertEqual(hou.calls, [])

    def test_it_leaves_the_arguments_of_another_tool_alone(self) -> None:
        hou.has_ui = False
        text = pathlib.Path("kit.py").read_text()
        for module in ["hou.session", "kit", "__main__"]:
            for code in [compile(text, name, "exec") for name in ["<string>", "kit.py"]]:
                with mock.patch.object(sys, "argv", ["tool.py", "precious.bgeo"]):
                    exec(code, {"__name__": module, "__file__": "tool.py"})
        self.assertNotIn("cook", hou.calls)
        self.assert_scene(wfc_kit="kit")

    def test_a_failed_cook_saves_nothing_and_exits_with_the_error(self) -> None:
        hou.has_ui = False
        hou.cook_errors.append("Impossible: no tile")
        with self.assertRaisesRegex(SystemExit, "Impossible: no tile"):
            run("kit", "out.bgeo.sc")
        self.assertEqual(hou.calls[-1], "cook")


unittest.main()
