/** A text's lines, each with the number of characters that it accounts for. */
export type Lines = ReadonlyMap<string, number>;

/** The share of their characters that two things must have in common to be one. git asks for half. */
const LEAST_LIKENESS = 0.6;
/** A line that so many share, such as `type: string`, makes no two of them candidates. */
const MOST_SHARERS = 50;

export function linesOf(texts: readonly string[]): Lines {
  const lines = new Map<string, number>();
  for (const text of texts)
    for (const [line] of text.matchAll(/\S(?:.*\S)?/g)) lines.set(line, (lines.get(line) ?? 0) + line.length);
  return lines;
}

function likeness(a: Lines, b: Lines): number {
  let [common, total] = [0, 0];
  for (const [line, size] of a) {
    common += 2 * Math.min(size, b.get(line) ?? 0);
    total += size;
  }
  for (const size of b.values()) total += size;
  return total === 0 ? 0 : common / total;
}

/** Pairs what went with what came, the likest first. `isNear` decides between equals. */
export function pairUp(
  gone: ReadonlyMap<string, Lines>,
  come: ReadonlyMap<string, Lines>,
  isNear: (from: string, to: string) => boolean,
): Map<string, string> {
  const holders = new Map<string, string[]>();
  for (const [id, lines] of come) {
    for (const line of lines.keys()) {
      const ids = holders.get(line) ?? [];
      if (ids.length <= MOST_SHARERS) ids.push(id);
      holders.set(line, ids);
    }
  }
  const candidates = [...gone].flatMap(([from, lines]) => {
    const sharers = [...lines.keys()].map((line) => holders.get(line) ?? []);
    const rare = sharers.filter((ids) => ids.length <= MOST_SHARERS).flat();
    return [...new Set(rare.length > 0 ? rare : sharers.flat())]
      .map((to) => ({ from, to, score: likeness(lines, come.get(to) ?? new Map()) }))
      .filter(({ score }) => score >= LEAST_LIKENESS);
  });
  candidates.sort((a, b) => b.score - a.score || Number(isNear(b.from, b.to)) - Number(isNear(a.from, a.to)));
  const [pairs, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { from, to } of candidates) if (!pairs.has(from) && !taken.has(to) && taken.add(to)) pairs.set(from, to);
  return pairs;
}
