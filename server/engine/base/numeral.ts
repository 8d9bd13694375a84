/** A number with the digits that it was typed or stored with, which a double may not hold: `3.10`, or a 19-digit id. */
export class Numeral {
  readonly text: string;
  readonly value: number;

  constructor(text: string, value = Number(text)) {
    this.text = text;
    this.value = value;
  }

  /** Whether the double has other digits than the text, beyond zeros at either end. */
  get isRounded(): boolean {
    const digitsOf = (text: string): string => text.replace(/e.*|\D/gi, '').replace(/^0+|(?<!0)0+$/g, '');
    if (/^[-+]?(?:0[xo][\da-f]+|\d+)$/i.test(this.text)) return !Number.isSafeInteger(this.value);
    return digitsOf(this.text) !== digitsOf(String(this.value));
  }

  /** Most readers of JSON would round such a number too, so it goes as text. */
  toJSON(): number | string {
    return this.isRounded ? this.text : this.value;
  }
}

export function numeralsIn(value: unknown): Numeral[] {
  if (value instanceof Numeral) return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(numeralsIn) : [];
}

/** As `JSON.parse`, but each number is what `read` makes of its text. */
export function parseJsonWith(text: string, read: (digits: string) => unknown): unknown {
  JSON.parse(text);
  const numbers: string[] = [];
  const indexed = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    token.startsWith('"') ? token : String(numbers.push(token) - 1),
  );
  return JSON.parse(indexed, (_, value: unknown) => (typeof value === 'number' ? read(numbers[value] ?? '') : value));
}

/** JSON on one line, for people: a numeral keeps its digits. */
export function jsonWithDigits(value: unknown): string {
  if (value instanceof Numeral) return value.text;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(jsonWithDigits).join(',')}]`;
  const entries = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}:${jsonWithDigits(inner)}`);
  return `{${entries.join(',')}}`;
}
