import { type Diff, plural, t } from '../../../server/engine/api/base.ts';
import { oneLine } from '../../terminal/sanitize.ts';
import { abridged, type Group, sectionsOf, sideName, summaryOf, unreadTitle } from './groups.ts';

type PathOf = (file: string) => string;

/** GitHub takes a comment of 65,536 characters. Counting bytes is safe however it counts, and leaves room for headings. */
const MOST_BYTES = 60_000;
const SHOWN_UNFOLDED = 8;
const NAMED_IN_LINE = 3;
const NAMED_IN_DETAIL = 50;

/** In a code span, text is neither markup nor a mention nor a link. */
function code(text: string): string {
  const line = oneLine(text);
  const fence = '`'.repeat((line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return /^[ `]|[ `]$|^$/.test(line) ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

const PLAIN_WORDS = /^(?:[\p{L} ,;()'→，。：；、（）]|(?<=\()[-+]|\b\d+\b|[.:](?![\w/]))*$/u;

/** Users' text is in quotes. Whatever else could be markup is set as code too. */
function prose(message: string): string {
  const parts = oneLine(message).split(/"((?:[^"\\]|\\.)*)"/);
  // Two code spans that touch would be read as one longer fence.
  return parts
    .map((part, at) =>
      at % 2 === 1 || !PLAIN_WORDS.test(part) ? code(part) : part || (at > 0 && at < parts.length - 1 ? ' ' : ''),
    )
    .reduce((text, part) => (text.endsWith('`') && part.startsWith('`') ? `${text} ${part}` : text + part));
}

function itemOf({ first, ids, others }: Group, pathOf: PathOf): string[] {
  const { kind, message, file, line } = first;
  const many = kind === 'node' ? t(plural(ids.length, 'Node'), `${ids.length} 个 Node`) : `${ids.length} × ${kind}`;
  const subject =
    ids.length > NAMED_IN_LINE ? `**${many}**` : `${ids[0] === kind ? '' : `${kind} `}${ids.map(code).join(', ')}`;
  const place = code(`${pathOf(file)}:${line}`);
  const affects = (most: number): string => t('Affects ', '影响 ') + abridged(others.map(code), most);
  const isShort = others.length <= NAMED_IN_LINE;
  const details = [
    ...(ids.length > NAMED_IN_LINE ? [abridged(ids.map(code), NAMED_IN_DETAIL)] : []),
    ...(isShort ? [] : [affects(NAMED_IN_DETAIL)]),
  ];
  const felt = isShort && others.length > 0 ? ` ${affects(NAMED_IN_LINE)}${t('.', '。')}` : '';
  const label = isShort
    ? t('Which', '具体名单')
    : t(`Affects ${plural(others.length, 'Node')}`, `影响 ${others.length} 个 Node`);
  return [
    `- ${subject} · ${first.code} · ${prose(message)}${felt} <sub>${place}</sub>`,
    ...(details.length > 0 ? folded(label, [details.join('. ')]).map((text) => `  ${text}`.trimEnd()) : []),
  ];
}

const folded = (summary: string, lines: readonly string[]): string[] => [
  `<details><summary>${summary}</summary>`,
  '',
  ...lines,
  '',
  '</details>',
];

/** A pull request's comment. What does not fit is counted, and the gravest is kept. */
export function diffMarkdown(diff: Diff, pathOf: PathOf): string[] {
  let room = MOST_BYTES;
  const fitting = <Item>(items: readonly Item[], linesOf: (item: Item) => string[], most = room): string[][] => {
    const kept: string[][] = [];
    const least = room - most;
    for (const item of items) {
      const lines = linesOf(item);
      const size = Buffer.byteLength(lines.join('\n')) + 1;
      if (room - size < least) break;
      room -= size;
      kept.push(lines);
    }
    const rest = items.length - kept.length;
    const note = t(
      `- ${rest} more do not fit here. Run ${code('trismind-lsp diff')} to see them.`,
      `- 另有 ${rest} 项放不下，请运行 ${code('trismind-lsp diff')} 查看。`,
    );
    return rest > 0 ? [...kept, [note]] : kept;
  };
  const unread = fitting(
    diff.unread,
    ({ side, file, line, message }) => [`- ${code(`${pathOf(file)}:${line}`)} (${sideName(side)}): ${code(message)}`],
    MOST_BYTES / 10,
  );
  const sections = sectionsOf(diff).flatMap(({ level, title, count, groups }) => {
    const items = fitting(groups, (group) => itemOf(group, pathOf));
    if (level === 'info') return ['', ...folded(`${title} (${count})`, items.flat())];
    const rest = items.slice(SHOWN_UNFOLDED);
    const more = rest.length > 0 ? ['', ...folded(t('More', '更多'), rest.flat())] : [];
    return [
      '',
      `#### ${level === 'access' ? '🔓' : '💥'} ${title} (${count})`,
      '',
      ...items.slice(0, SHOWN_UNFOLDED).flat(),
      ...more,
    ];
  });
  return [
    `### TrisMind: ${summaryOf(diff)}`,
    ...(unread.length > 0 ? ['', `#### ⚠️ ${unreadTitle()}`, '', ...unread.flat()] : []),
    ...sections,
  ];
}
