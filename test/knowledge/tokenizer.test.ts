import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SearchQuery } from '../../server/engine/retrieval/query.ts';
import { Tokenizer } from '../../server/engine/retrieval/tokenizer.ts';

function tokensOf(text: string) {
  const tokens: string[] = [];
  new Tokenizer().scan(text, (_term, start, end) => tokens.push(text.slice(start, end)));
  return tokens.join(' ');
}

/** The text with what the query finds in brackets. */
function marked(query: string, text: string) {
  return new SearchQuery(query)
    .matchesIn(text)
    .reduceRight(
      (rest, { start, end }) => `${rest.slice(0, start)}[${rest.slice(start, end)}]${rest.slice(end)}`,
      text,
    );
}

test.each([
  ['所有权', '所 所有 有 有权 权'],
  ['东京，交通', '东 东京 京 交 交通 通'],
  ['用Suica进站', '用 Suica 进 进站 站'],
  ['𠮷野', '𠮷 𠮷野 野'],
  ['parse_intent', 'parse_intent parse intent'],
  ['parseHTTPResponse', 'parseHTTPResponse parseHTTP parse HTTP Response'],
  ['APIs IE11', 'APIs IE11 IE 11'],
  ['__init__ one--two', 'init one two'],
  ['🙂 … ***', ''],
])('%s is cut into %s', (text, tokens) => {
  expect(tokensOf(text)).toBe(tokens);
});

test.each([
  ['word forms', 'borrowing values', 'A [value] is [borrowed].'],
  ['case', 'OWNERSHIP', '[Ownership] rules'],
  ['full width in the query', 'ＳＵＩＣＡ　２０２４', '[Suica] [2024]'],
  ['full width in the text', 'jr pass', '［[ＪＲ]　[Ｐａｓｓ]］'],
  ['half-width kana', 'ガイド', '[ｶﾞｲﾄﾞ]'],
  ['accents, composed or not', 'cafe tokyo', '[Cafe\u0301] in [Tōkyō]'],
  ['a name before its number', 'iphone', '[iPhone]15Pro'],
  ['a name in a longer one', 'macbook', '[MacBook]Pro'],
  ['a soft hyphen', 'international', '[inter\u00adnational]'],
  ['a space of no width in a word', 'international', '[inter\u200bnational]'],
  ['a space of no width between words', 'train', 'night\u200b[train]'],
  ['invisible characters in Chinese', '东京', '[东\u200b\ufeff京]'],
  ['Arabic vowels and stretching', 'كتاب', '[كِتَـاب]'],
  ['Hebrew points', 'שלום', '[שָׁלוֹם]'],
  ['a Persian non-joiner', 'میخواهم', '[می\u200cخواهم]'],
  ['Russian stress', 'москва', '[Москва\u0301]'],
  ['Hindi vowel signs, which are not optional', 'कल', 'किला'],
  ['sharp s', 'STRASSE', '[Straße]'],
  ['Cyrillic', 'москва', '[Москва]'],
  ['radicals from a PDF', '人工', '[⼈⼯]智能'],
  ['a part of a name', 'intent', 'parse_[intent] and parse[Intent]'],
  ['a name in another style', 'keepalive', '[KeepAlive], [keep-alive], [KEEP_ALIVE]'],
  ['a word that is broken over two lines', '交通', '东京的[交\n通]'],
  ['one character', '猫', '[猫]可以带上新干线'],
  ['a pair, and then not its characters alone', '交通', '通过[交通]卡'],
  ['the subject of a question', 'How do I pay?', 'How I [pay]'],
  ['the subject of a Chinese question', '怎么进站呢', '怎么[进站]呢'],
  ['question words, if there is nothing else', 'what is the', '[What] [is] [the] time'],
  ['names that objects inherit', 'constructor __proto__', 'a [constructor], toString'],
])('a query finds %s', (_name, query, expected) => {
  expect(marked(query, expected.replace(/[[\]]/g, ''))).toBe(expected);
});

test('an image in Base64 is one word', () => {
  const data = 'iVBORw0KGgoAAAANSUhEUg+AAAE/'.repeat(10);
  expect(tokensOf(`![map](data:image/png;base64,${data}=)`)).toBe(`map data image png base64 base 64 ${data}`);
});

test('in any text, matches are in order, apart, and never split a character', () => {
  fc.assert(
    fc.property(
      fc.string({
        unit: fc.oneof(
          fc.constantFrom('a', 'B', '_', '-', '京', '\n', '\u0301'),
          fc.string({ unit: 'binary', maxLength: 1 }),
        ),
      }),
      (text) => {
        let previousEnd = -1;
        for (const { start, end } of new SearchQuery(text).matchesIn(text)) {
          expect(previousEnd < start && start < end && end <= text.length).toBe(true);
          expect(text.slice(start, end)).not.toMatch(/\p{Surrogate}/u);
          previousEnd = end;
        }
      },
    ),
  );
});
