import type { YAMLError } from 'yaml';
import { loadYamlLibrary } from './library.cjs';

// Valid YAML that the library rejects. test/yaml/parse.test.ts has a case for each.

/**
 * The library's lexemes. On a `#comment` line with no space, its lexer lowers the indentation that it expects,
 * so that a value on a line of its own runs on into the next key. So it is shown a space after each such `#`,
 * which moves no lexeme's bounds, even in quotes or in a block of text.
 */
export function lexemesOf(text: string): Iterable<string> {
  const { Lexer } = loadYamlLibrary();
  const spaced = text.replace(/(?<=^|\n)( *#)(?=[^ \t\r\n])/g, '$1 ');
  const lexemes = new Lexer().lex(spaced);
  return spaced.length === text.length ? lexemes : restored(lexemes, text);
}

/** The lexemes without the added spaces. The lexer's own marks take no room in the text. */
function* restored(lexemes: Iterable<string>, text: string): Generator<string> {
  const { DOCUMENT, FLOW_END, SCALAR } = loadYamlLibrary().CST;
  let [end, isScalar] = [0, false];
  for (const lexeme of lexemes) {
    const isMark: boolean = !isScalar && (lexeme === DOCUMENT || lexeme === FLOW_END || lexeme === SCALAR);
    isScalar = isMark && lexeme === SCALAR;
    const start = end;
    if (!isMark) for (let at = 0; at < lexeme.length; at++) if (lexeme[at] === text[end]) end++;
    yield isMark ? lexeme : text.slice(start, end);
  }
}

/** Inside `{}`, a comment in the first column is taken to touch the value on the line above. */
export function isFalseError({ message, pos }: YAMLError, text: string): boolean {
  return message.startsWith('Comments must be') && text[pos[0] - 1] === '\n';
}
