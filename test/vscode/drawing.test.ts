import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawingOf } from '../../client-vscode/src/views/drawing.ts';
import type { Edge, UnplacedVertex } from '../../server/engine/ide/graph/graph.ts';
import { layOut } from '../../server/engine/ide/graph/layout.ts';

const vertex = (kind: UnplacedVertex['kind'], id: string, label = id): UnplacedVertex => ({
  key: `${kind}:${id}`,
  kind,
  id,
  label,
  ability: kind === 'skill' ? undefined : 'a',
  file: `${id}.yaml`,
  line: 1,
  missing: false,
  faults: [],
});

const edge = (sort: Edge['sort'], from: string, to: string): Edge => ({
  sort,
  from,
  to,
  output: 'out',
  input: 'in',
  file: '',
  line: 1,
  unresolved: false,
  cycle: false,
  faults: [],
});

const index = fc.nat(7);
const drawings = fc
  .array(fc.tuple(fc.constantFrom('order', 'data', 'use' as const), index, index), { maxLength: 24 })
  .map((links) => {
    const ids = [0, 1, 2, 3, 4, 5, 6, 7];
    const nodes = ids.map((at) => vertex('node', `a/n${at}`, at % 2 ? `n${at}` : '有名字'));
    const edges = links.map(([sort, from, to]) =>
      edge(sort, `node:a/n${from}`, sort === 'use' ? `skill:s${to}` : `node:a/n${to}`),
    );
    return drawingOf(layOut([vertex('ability', 'a'), ...nodes, ...ids.map((at) => vertex('skill', `s${at}`))], edges));
  });

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

test('in any graph, cycles included, no box covers another, no line crosses a box, and all is in the picture', () => {
  fc.assert(
    fc.property(drawings, ({ boxes, lines, width, height }) => {
      const segments = lines.flatMap(({ points }) =>
        points.slice(1).map(([x, y], at) => {
          const [fromX, fromY] = points[at];
          return {
            x: Math.min(x, fromX),
            y: Math.min(y, fromY),
            width: Math.abs(x - fromX),
            height: Math.abs(y - fromY),
          };
        }),
      );
      const parts = [...boxes, ...segments];
      expect(boxes).toHaveLength(17);
      expect(parts.filter((part) => boxes.some((box) => box !== part && overlap(box, part)))).toEqual([]);
      expect(parts.filter((part) => part.x < 0 || part.y < 0)).toEqual([]);
      expect(parts.filter((part) => part.x + part.width > width || part.y + part.height > height)).toEqual([]);
    }),
  );
});

test('a long name is cut to its box, and stays whole in the tooltip', () => {
  const name = '很长的名字'.repeat(4);
  const [box] = drawingOf(layOut([vertex('ability', 'a', name)], [])).boxes;
  expect(box).toMatchObject({ lines: [`${name.slice(0, 13)}…`, 'a'], tooltip: `${name}\na` });
});
