"""No module of the window imports itself by way of others, even for type checking alone."""

from graphlib import TopologicalSorter

import grimp


def test_the_ui_modules_can_be_put_in_import_order():
    graph = grimp.build_graph("mansion", cache_dir=None)
    modules = graph.find_descendants("mansion.ui")
    imports = {module: graph.find_modules_directly_imported_by(module) & modules for module in modules}
    order = [*TopologicalSorter(imports).static_order()]  # a CycleError names the modules of a cycle
    assert order.index("mansion.ui.commands.actions") < order.index("mansion.ui.window")
