"""Records what Jinja2 makes of cases.txt, in which ⏎ is a line end. Run it after changing a case."""

import json
import pathlib

import jinja2

HERE = pathlib.Path(__file__).parent
DATA = """{"city": "Kyoto", "days": 7, "price": 12.0, "tags": ["food", "Art", "art"],
 "trip": {"city": "京都", "stops": ["a", "b"], "2": null, "items": 1.5},
 "people": [{"name": "Bo", "age": 40, "pet": "cat"}, {"name": "al", "age": 40}, {"name": "Cy", "age": 9}]}"""
FRAGMENTS = {
    "row": "<{{ t }} {{ city }} {{ loop is defined }}>\n",
    "macros": "{% set top = 1 %}{% set _own = 2 %}{% macro hello(a) %}{{ a }}{{ city }}{% endmacro %}body",
    "middle": '{% extends "base" %}{% block body %}middle {{ super() }}{% endblock %}',
    "base": "({% block body %}base{% endblock %} {% block end %}{{ city }}{% endblock %})",
}


def result_of(template):
    try:
        return jinja2.Environment(loader=jinja2.DictLoader(FRAGMENTS)).from_string(template).render(json.loads(DATA))
    except Exception:
        return None


templates = [line.replace("⏎", "\n") for line in (HERE / "cases.txt").read_text("utf-8").splitlines()]
recorded = {
    "jinja2": jinja2.__version__,
    "data": DATA,
    "fragments": FRAGMENTS,
    "cases": [{"template": template, "text": result_of(template)} for template in templates],
}
(HERE / "recorded.json").write_text(json.dumps(recorded, ensure_ascii=False, indent=2) + "\n", "utf-8")
