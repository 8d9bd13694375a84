import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Refusal, t } from '../engine/api/base.ts';
import type { Answer } from './tool.ts';

/** In characters of JSON. Clients cut or reject answers from about 25,000 tokens, and Chinese takes one a character. */
export const PAGE_SIZE = 20_000;
const ANSWERS_KEPT = 16;

/** Lines, in pieces short enough to page a file that is one long line. */
const PIECES = /[^\n]{1,1000}\n?|\n/gu;

/**
 * Every page has the answer's shape: its lists and its `diff` go on from page to page, and its other fields repeat.
 * An item of a list is never split.
 */
export function pagesOf(answer: Answer): Answer[] {
  const long = new Map<string, readonly unknown[]>();
  for (const [key, value] of Object.entries(answer)) {
    if (Array.isArray(value)) long.set(key, value);
    else if (key === 'diff' && typeof value === 'string') long.set(key, value.match(PIECES) ?? []);
  }
  const blank = (): Map<string, unknown[]> => new Map(Array.from(long.keys(), (key) => [key, []]));
  let page = blank();
  let used = 0;
  const pages = [page];
  // The diff comes last, so that the first page says what a plan does.
  for (const [key, items] of [...long].sort(([a], [b]) => Number(a === 'diff') - Number(b === 'diff'))) {
    for (const item of items) {
      const size = JSON.stringify(item).length + 1;
      if (used > 0 && used + size > PAGE_SIZE) {
        pages.push((page = blank()));
        used = 0;
      }
      page.get(key)?.push(item);
      used += size;
    }
  }
  return pages.map((parts) => ({
    ...answer,
    ...Object.fromEntries(Array.from(parts, ([key, items]) => [key, key === 'diff' ? items.join('') : items])),
  }));
}

/** Keeps the last long answers, so that their pages fit together whatever happens on the disk, and no write runs twice. */
export class Pager {
  readonly #answers = new Map<string, { request: unknown; pages: Answer[] }>();

  first(request: unknown, answer: Answer): Answer {
    const pages = pagesOf(answer);
    if (pages.length === 1) return answer;
    const id = randomUUID().slice(0, 8);
    this.#answers.set(id, { request, pages });
    for (const oldest of [...this.#answers.keys()].slice(0, -ANSWERS_KEPT)) this.#answers.delete(oldest);
    return this.at(request, `${id}:0`);
  }

  at(request: unknown, cursor: string): Answer {
    const [, id = '', number] = /^(\w+):(\d+)$/.exec(cursor) ?? [];
    const index = Number(number);
    const kept = this.#answers.get(id);
    const page = kept?.pages[index];
    if (kept && page && isDeepStrictEqual(kept.request, request))
      return index + 1 < kept.pages.length ? { ...page, nextCursor: `${id}:${index + 1}` } : page;
    throw new Refusal(
      'cursor-invalid',
      t(
        'This cursor has expired, or belongs to a call with other arguments. Call again without it.',
        '此 cursor 已过期，或属于参数不同的另一次调用。请去掉它后重新调用。',
      ),
    );
  }
}
