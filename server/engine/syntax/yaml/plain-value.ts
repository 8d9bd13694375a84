import type { YamlScalar } from './tree.ts';

const MAY_BE_TYPED = /^(?:[-+.~\d]|null$|true$|false$)/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;

const WORDS = new Map<string, YamlScalar['value']>();
for (const [spellings, value] of [
  ['~ null Null NULL', null],
  ['true True TRUE', true],
  ['false False FALSE', false],
  ['.inf .Inf .INF +.inf +.Inf +.INF', Infinity],
  ['-.inf -.Inf -.INF', -Infinity],
  ['.nan .NaN .NAN', NaN],
] as const) {
  for (const spelling of spellings.split(' ')) WORDS.set(spelling, value);
}

/** What text without quotes means in the core schema of YAML 1.2. */
export function plainValue(source: string): YamlScalar['value'] {
  if (!MAY_BE_TYPED.test(source)) return source;
  const word = WORDS.get(source);
  if (word !== undefined) return word;
  if (DECIMAL.test(source)) return Number(source);
  if (/^0o[0-7]+$/.test(source)) return parseInt(source.slice(2), 8);
  return /^0x[\da-fA-F]+$/.test(source) ? parseInt(source.slice(2), 16) : source;
}
