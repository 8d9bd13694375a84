import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../server/engine/syntax/encoding.ts';

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const utf32 = (text: string) => Buffer.from(Uint32Array.from(text, (character) => character.codePointAt(0)!).buffer);
const bytes = (text: string) => Buffer.from(text, 'latin1');

test('UTF-8 comes back as it is, less one BOM', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.boolean(), (text, bom) => {
      expect(decodeText(Buffer.from(`${bom ? '\uFEFF' : ''}${text}\r\n\uFFFD`))).toBe(`${text}\r\n\uFFFD`);
    }),
  );
  expect(decodeText(Buffer.alloc(0))).toBe('');
  expect(decodeText(Buffer.from('\uFEFF\uFEFFa'))).toBe('\uFEFFa');
});

test.each([
  ['UTF-16', 'with a BOM', utf16('\uFEFFa: 1')],
  ['UTF-16', 'big-endian', utf16('\uFEFFa: 1').swap16()],
  ['UTF-16', 'without a BOM', utf16('name: a\r\n')],
  ['UTF-16', 'big-endian without a BOM', utf16('name: 旅行😀\n').swap16()],
  ['UTF-16', 'Chinese', utf16('# 你是一个旅行助手，请用中文回答问题。\n')],
  ['UTF-16', 'Chinese with no NUL', utf16('你是旅行助手，请用中文回答问题。')],
  ['UTF-32', 'with a BOM', utf32('\uFEFFa')],
  ['UTF-32', 'without a BOM', utf32('a: 中\n')],
  ['GBK', 'two characters', bytes('name: \xd6\xd0\xce\xc4\n')],
  ['GBK', 'one character', bytes('name: \xd6\xd0\n')],
  ['GBK', 'late in the file', bytes(`${'a\n'.repeat(50_000)}\xc2\xc3\xd0\xd0Agent\xa1\xa3`)],
  ['Windows-1252', 'French', bytes('name: caf\xe9\ndescription: d\xe9j\xe0 vu\n')],
  ['Windows-1252', 'German', bytes('Gr\xf6\xdfe und M\xfcller')],
  ['Windows-1252', 'Portuguese', bytes('informa\xe7\xe3o e INFORMA\xc7\xc3O')],
  ['Windows-1252', 'curly quotes', bytes('it\x92s \x93fine\x94')],
  ['binary', 'an image', bytes('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01')],
  ['binary', 'zeros', Buffer.alloc(64)],
  ['binary', 'a stray NUL', bytes('name: some text\0and more')],
  ['UTF-8', 'cut short', Buffer.from('旅行助手旅行').subarray(0, -2)],
  ['Windows-1251', 'Russian', bytes('\xcf\xf0\xe8\xe2\xe5\xf2 \xec\xe8\xf0\n')],
])('%s is refused: %s', (_encoding, _case, content) => {
  expect(decodeText(content)).toBeUndefined();
});

test('any bytes are either refused or lose nothing but a BOM', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (array) => {
      const text = decodeText(array);
      if (text !== undefined)
        expect([Buffer.from(text), Buffer.from(`\uFEFF${text}`)]).toContainEqual(Buffer.from(array));
    }),
  );
});
