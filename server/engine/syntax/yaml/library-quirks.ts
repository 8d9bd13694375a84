import type { YAMLError } from 'yaml';
import { applyEdits, type Span, type TextEdit } from '../../base/text.ts';
import { loadYamlLibrary } from './library.cjs';

// Valid YAML that the library rejects. test/yaml/parse.test.ts has a case for each.

/**
 * The library's lexemes. On a `#comment` line with no space, its lexer lowers the indentation that it expects,
 * so that a value on a line of its own runs on into the next key. So it is shown such comments blank.
 */
export function lexemesOf(text: string): Iterable<string> {
  const { Lexer } = loadYamlLibrary();
  if (!/^ *#\S/m.test(text)) return new Lexer().lex(text);
  const blanks: TextEdit[] = [];
  for (const { start, end, isScalar } of placed(new Lexer().lex(text))) {
    if (!isScalar && text[start] === '#' && end > start + 1)
      blanks.push({ start: start + 1, end: start + 2, text: ' ' });
  }
  return restored(new Lexer().lex(applyEdits(text, blanks)), text);
}

function* restored(lexemes: Iterable<string>, text: string): Generator<string> {
  for (const { lexeme, start, end } of placed(lexemes)) yield end > start ? text.slice(start, end) : lexeme;
}

/** The lexer's own marks take no room in the text. */
function* placed(lexemes: Iterable<string>): Generator<Span & { lexeme: string; isScalar: boolean }> {
  const { DOCUMENT, FLOW_END, SCALAR } = loadYamlLibrary().CST;
  let [start, isScalar] = [0, false];
  for (const lexeme of lexemes) {
    const isMark: boolean = !isScalar && (lexeme === DOCUMENT || lexeme === FLOW_END || lexeme === SCALAR);
    const end = isMark ? start : start + lexeme.length;
    yield { lexeme, start, end, isScalar };
    [start, isScalar] = [end, isMark && lexeme === SCALAR];
  }
}

/** Inside `{}`, a comment in the first column is taken to touch the value on the line above. */
export function isFalseError({ message, pos }: YAMLError, text: string): boolean {
  return message.startsWith('Comments must be') && text[pos[0] - 1] === '\n';
}
