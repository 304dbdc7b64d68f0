"""Runs the emitted scripts in the current folder against the stand-in for `hou`."""

import importlib
import pathlib
import runpy
import sys
import unittest
from unittest import mock

import hou


def run(name, *arguments):
    with mock.patch.object(sys, "argv", [name + ".py", *arguments]):
        runpy.run_path(name + ".py")
    return hou.objects.node("wfcvex").node("wfc")


class ScriptTest(unittest.TestCase):
    def setUp(self):
        importlib.reload(hou)

    def test_it_creates_a_detail_wrangle_and_sets_the_code_after_the_sliders(self):
        node = run("connectors")
        steps = ["create geo", "create attribwrangle", "set sliders", "set class", "set vex_precision", "set snippet"]
        self.assertEqual(hou.calls, steps + ["display", "render"])
        self.assertEqual([node.parm("class").value, node.parm("vex_precision").value], [0, "32"])
        grid, weight = node.group.find("grid_tweak"), node.group.find("t03_weight_tweak")
        self.assertEqual((type(grid), grid.label, grid.range), (hou.IntParmTemplate, "Grid size (18 +)", (-17, 54)))
        self.assertEqual((type(weight), weight.range), (hou.FloatParmTemplate, (-1, 4)))

    def test_the_code_and_the_labels_arrive_unchanged(self):
        for name in ["connectors", "hostile"]:
            node = run(name)
            self.assertEqual(node.parm("snippet").value, pathlib.Path(name + ".vfl").read_text())
        labels = [template.label for template in node.group.templates.values()]
        self.assertIn("Weight of caf\u00e9 \u5ead \U0001f332 (1 +)", labels)
        self.assertIn("Weight of ch('x') ''' (1 +)", labels)

    def test_a_second_run_keeps_values_and_the_artists_own_sliders(self):
        node = run("connectors")
        node.parm("seed_tweak").set(42)
        group = node.parmTemplateGroup()
        group.append(hou.IntParmTemplate("mine", "Mine", 1, (0,), 0, 1))
        node.setParmTemplateGroup(group)
        self.assertIs(run("hostile"), node)
        self.assertEqual(node.parm("seed_tweak").value, 42)
        self.assertIsNotNone(node.parm("mine"))
        self.assertIsNone(node.parm("t03_weight_tweak"))

    def test_it_updates_a_selected_copy_instead(self):
        original = run("connectors")
        copy = hou.objects.node("wfcvex").createNode("attribwrangle", "copy")
        copy.user_data = dict(original.user_data)
        hou.selected.extend([hou.objects, copy])
        run("hostile")
        self.assertEqual(copy.parm("snippet").value, pathlib.Path("hostile.vfl").read_text())
        self.assertEqual(original.parm("snippet").value, pathlib.Path("connectors.vfl").read_text())

    def test_only_hython_with_a_file_name_cooks_and_saves(self):
        run("connectors", "scene.hip")
        self.assertNotIn("cook", hou.calls)
        hou.has_ui = False
        run("connectors", "out.bgeo.sc")
        self.assertEqual(hou.calls[-2:], ["cook", "save out.bgeo.sc"])

    def test_a_failed_cook_saves_nothing_and_exits_with_the_error(self):
        hou.has_ui = False
        hou.cook_errors.append("Impossible: no tile")
        with self.assertRaisesRegex(SystemExit, "Impossible: no tile"):
            run("connectors", "out.bgeo.sc")
        self.assertEqual(hou.calls[-1], "cook")


unittest.main()
