import { BASE, memoryDisk, projectOf } from './fixture.ts';

/** Files to lay over others. `undefined` takes one away. */
type Edits = Record<string, string | undefined>;

const laid = (...layers: Edits[]) =>
  Object.fromEntries(
    Object.entries(Object.assign({}, ...layers) as Edits).filter(([, text]) => text !== undefined),
  ) as Record<string, string>;

/** Two states in memory: `before` over the base project, and `after` over that. */
export function sidesOf(before: Edits, after: Edits) {
  const [was, is] = [laid(BASE, before), laid(BASE, before, after)];
  const later = projectOf(is);
  return { before: later.on(memoryDisk(was)), after: later, isSame: (a: string, b: string) => was[a] === is[b] };
}

/** The edits that move a folder. */
export function moved(before: Edits, from: string, to: string): Edits {
  const files = Object.entries(laid(BASE, before)).filter(([path]) => path.startsWith(`${from}/`));
  return Object.fromEntries(
    files.flatMap(([path, text]) => [
      [path, undefined],
      [to + path.slice(from.length), text],
    ]),
  );
}
