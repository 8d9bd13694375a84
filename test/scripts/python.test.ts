import { expect, test } from 'vitest';
import { applyEdits, type Span } from '../../server/engine/base/text.ts';
import { pythonNames, readPythonModule } from '../../server/engine/syntax/script/parsers.ts';

const slice = (text: string, { start, end }: Span) => text.slice(start, end);

test.each(['\n', '\r\n'])('the outline of a Tool, with %j', (lineEnd) => {
  const text = `# 中文😀
class A:
    def method(self): pass

@cache(f"{a}:")
async def 查询[T: (int, str)](a: T, /, b=lambda x, y: x, *rest: int, c: dict[str, int] = {1: 2},
      **more) -> list[T]:  # why
    """First\\tline.

    Args:
        a: \\u4e2d
    """
    def inner(): pass
# after
def short(*, match): r'a\\n' "b"; return 1
def bare(): "a".strip()
`.replaceAll('\n', lineEnd);
  const { functions, problem } = readPythonModule(text);
  expect(problem).toBeUndefined();
  expect(functions.map((each) => [slice(text, each), each.returnAnnotated, each.docstring])).toEqual([
    ['查询', true, 'First\tline.\n\nArgs:\n    a: 中'],
    ['short', false, 'a\\nb'],
    ['bare', false, undefined],
  ]);
  const parameters = functions.flatMap((each) => each.parameters);
  expect(parameters.map((each) => [each.name, slice(text, each), each.variadic, each.annotated])).toEqual([
    ['a', 'a', undefined, true],
    ['b', 'b', undefined, false],
    ['rest', '*rest', '*', true],
    ['c', 'c', undefined, true],
    ['more', '**more', '**', false],
    ['match', 'match', undefined, false],
  ]);
  expect(functions[0]!.signature).toMatch(/^async def 查询.*-> list\[T\]$/s);
  expect(slice(text, functions[0]!.whole)).toMatch(/^@cache.*def inner\(\): pass$/s);
});

test('relative imports, and which may fail', () => {
  const text = `from os import path
from ....a.b import (c as d, e,)
from . import *
try: from .fast import f
except ValueError: pass
except (OSError, ModuleNotFoundError): from .slow import f
try:
    if a: x = 1; from .inner import g
    def later():
        yield from ...
        from .late import h
except: pass
try:
    from .needed import i
except KeyError: pass
with contextlib.suppress(ImportError):
    from .extra import j
`;
  const found = readPythonModule(text).relativeImports;
  expect(found.map((each) => [slice(text, each), each.names.map((name) => slice(text, name)), each.optional])).toEqual([
    ['....a.b', ['c', 'e'], false],
    ['.', [], false],
    ['.fast', ['f'], true],
    ['.slow', ['f'], false],
    ['.inner', ['g'], true],
    ['.late', ['h'], false],
    ['.needed', ['i'], false],
    ['.extra', ['j'], true],
  ]);
  expect(found[0]).toMatchObject({ level: 4, module: ['a', 'b'] });
});

const pythonNameUses = (text: string, name: string) =>
  pythonNames(text, name).variables.flatMap(({ isGlobal, uses }) => (isGlobal ? uses : []));

test('a module with a fault has no outline, and no uses', () => {
  const text = 'def go(): pass\nfrom .a import b\n)';
  expect(readPythonModule(text)).toMatchObject({
    problem: { code: 'script-syntax' },
    functions: [],
    relativeImports: [],
  });
  expect(pythonNameUses(text, 'go')).toEqual([]);
});

// GO is the module's name, and go is anything else.
test.each([
  '"😀 go"  # go\n@wrap(GO)\ndef GO(a): return GO(a.go, go=1), gone\nGO.cache = f"中 go {GO(1)!r:{GO}} {{go}}"',
  '__all__ = ["GO", "gone"]\n__all__ += (r"GO",)\n__all__.append(\'GO\')\nnames = ["go"]',
  'def a(go=GO, *, b: GO = 1) -> GO: return go\ndef c(*go): return go\nd = lambda go=GO: go',
  'def a():\n    print(go)\n    go = 1\n    def b():\n        nonlocal go\n        return go',
  'def a():\n    go = 1\n    def b():\n        global GO\n        GO = 2\n        return lambda: GO',
  'def a():\n    for go in b: go()\ndef c():\n    with d as (go, e): go()\ndef f():\n    del go',
  'def a():\n    try: pass\n    except E as go: go()\ndef b():\n    import go.c\n    go()\ndef d():\n    def go(): go()',
  'def a():\n    match b:\n        case [*go]: go()\ndef c():\n    match d:\n        case GO.e | A(go=1): GO()',
  'a = [go for go in GO if go for b in go], {GO: b for b in c}, GO',
  'def a():\n    [(go := b) for b in c]\n    return go',
  'class A(GO):\n    go = staticmethod(GO)\n    b = go\n    def c(self): return GO(self.go)',
  'class A:\n    def go(self): return GO()',
  'try:\n    from go import go as a, b as GO\nexcept E:\n    GO = None\nelse:\n    GO()',
  'def a[go](b: go) -> go: return go',
  'if a:\r\n    GO()\r\nelif b: GO(); c = "{"\r\n',
])('uses in %j', (expected) => {
  const text = expected.replaceAll('GO', 'go');
  const edits = pythonNameUses(text, 'go').map((span) => ({ ...span, text: 'GO' }));
  expect(applyEdits(text, edits)).toBe(expected);
});
