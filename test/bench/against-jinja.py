"""Renders each distinct template under the given folders with Jinja2, on data made up from what the template reads.

Prints a line of JSON for each template. against-jinja.ts runs this, and compares.
"""

import json
import pathlib
import random
import sys

import jinja2
from jinja2 import nodes

DATA_SETS = 5
WORDS = ["Kyoto", " two words\nand a line ", "京都 <b>&\"it's\"", "a, b"]
LIST_FILTERS = {"join", "sort", "map", "select", "selectattr", "rejectattr", "first", "last", "list", "reverse"}


class Shape:
    """What a template expects of one value."""

    def __init__(self):
        self.keys, self.item, self.constants, self.is_map = {}, None, [], False

    def key(self, name):
        return self.keys.setdefault(name, Shape())

    def element(self):
        self.item = self.item or Shape()
        return self.item


def shape_of(node, root):
    if isinstance(node, nodes.Name):
        return root.key(node.name)
    if isinstance(node, nodes.Filter) and node.node is not None and node.name in LIST_FILTERS:
        shape = shape_of(node.node, root)
        shape.element()
        return shape
    if isinstance(node, nodes.Getattr):
        shape = shape_of(node.node, root)
        shape.is_map |= node.attr in ("items", "keys", "values", "get")
        is_method = hasattr({}, node.attr) or (hasattr("", node.attr) and node.attr not in ("title", "index", "count"))
        return Shape() if is_method else shape.key(node.attr)
    if isinstance(node, nodes.Getitem):
        shape = shape_of(node.node, root)
        if isinstance(node.arg, nodes.Const) and isinstance(node.arg.value, str):
            return shape.key(node.arg.value)
        return shape if isinstance(node.arg, nodes.Slice) else shape.element()
    return Shape()


def learn(node, root, tree_of):
    if isinstance(node, nodes.For) and isinstance(node.target, nodes.Name):
        root.keys[node.target.name] = shape_of(node.iter, root).element()
    elif isinstance(node, nodes.Assign) and isinstance(node.target, nodes.Name):
        if isinstance(node.node, (nodes.Name, nodes.Getattr, nodes.Getitem)):
            root.keys[node.target.name] = shape_of(node.node, root)
    elif isinstance(node, nodes.Compare) and isinstance(node.ops[0].expr, nodes.Const):
        shape_of(node.expr, root).constants.append(node.ops[0].expr.value)
    elif isinstance(node, nodes.Include) and isinstance(node.template, nodes.Const):
        for included in tree_of(node.template.value):
            learn(included, root, lambda _: [])
    shape_of(node, root)
    for child in node.iter_child_nodes():
        learn(child, root, tree_of)


def make(shape, chance, gaps, depth=0, turn=0):
    if depth < 6 and (shape.keys or shape.is_map):
        keys = shape.keys or {"first": Shape(), "second": Shape()}
        kept = [name for name in keys if chance.random() >= gaps]
        made = {name: make(keys[name], chance, gaps, depth + 1) for name in kept}
        return {**made, "role": ["user", "assistant"][turn % 2]} if "role" in made else made
    if depth < 6 and shape.item:
        return [make(shape.item, chance, gaps, depth + 1, turn) for turn in range(chance.randint(0 if gaps else 2, 3))]
    others = [None, False, 3, 2.0, ["x", 1]] if chance.random() < gaps else WORDS
    return chance.choice(shape.constants or others)


seen = set()
for path in sorted(path for folder in sys.argv[1:] for path in pathlib.Path(folder).rglob("*")):
    source = path.read_text("utf-8") if path.suffix in (".j2", ".jinja", ".jinja2") else ""
    if source in seen or not ("{{" in source or "{%" in source):
        continue
    seen.add(source)
    fragments = {}

    def load(name):
        if (path.parent / name).is_file():
            return fragments.setdefault(name, (path.parent / name).read_text("utf-8"))

    environment, root, runs = jinja2.Environment(loader=jinja2.FunctionLoader(load)), Shape(), []
    try:
        learn(environment.parse(source), root, lambda name: [environment.parse(load(name) or "")])
    except jinja2.TemplateSyntaxError:
        pass
    for name in environment.globals:
        root.keys.pop(name, None)
    for seed in range(DATA_SETS):
        data = json.dumps(make(root, random.Random(seed), seed // 2 * 0.2) if root.keys else {}, ensure_ascii=False)
        try:
            runs.append({"data": data, "text": environment.from_string(source).render(json.loads(data))})
        except Exception:
            runs.append({"data": data, "text": None})
    print(json.dumps({"path": str(path), "source": source, "fragments": fragments, "runs": runs}))
