/**
 * The words of a typed command line, or nothing while a quote is open. Quotes group words. A backslash escapes only a
 * space or a quote, so that Windows paths need no doubling.
 */
export function splitCommand(line: string): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  const escapes = process.platform === 'win32' ? '' : ` "'`;
  for (let at = 0, quote = ''; at <= line.length; at++) {
    const [character, next] = [line[at], line[at + 1]];
    if (character === undefined && quote) return undefined;
    if (character === undefined || (!quote && /\s/.test(character))) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (character === '\\' && next && escapes.includes(next) && (!quote || (quote === '"' && next === '"'))) {
      word = (word ?? '') + line[++at];
    } else if (character === quote) quote = '';
    else if (!quote && (character === '"' || character === "'")) [quote, word] = [character, word ?? ''];
    else word = (word ?? '') + character;
  }
  return words;
}
