type Encoding = typeof import('gpt-tokenizer/encoding/o200k_base');

export const TOKENIZER = 'o200k_base';

/** The tokenizer takes quadratic time in the length of a word, so a very long one is counted in parts. */
const LONG_RUN = /\S{500}|\s{500}/gu;

let encoding: Encoding | undefined;

export function countTokens(text: string): number {
  if (text === '') return 0;
  encoding ??= require('gpt-tokenizer/encoding/o200k_base') as Encoding;
  const cuts = [0, ...Array.from(text.matchAll(LONG_RUN), ({ 0: run, index }) => index + run.length)];
  // A prompt that spells out a special token, such as <|endoftext|>, holds plain text.
  const options = { disallowedSpecial: new Set<string>() };
  let count = 0;
  for (const [at, start] of cuts.entries()) count += encoding.countTokens(text.slice(start, cuts[at + 1]), options);
  return count;
}
