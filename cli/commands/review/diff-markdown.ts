import {
  abridged,
  type Diff,
  type Group,
  groupBy,
  plural,
  sectionsOf,
  sideName,
  summaryOf,
  t,
  unreadTitle,
} from '../../../server/engine/api/base.ts';
import { oneLine } from '../../terminal/sanitize.ts';

type PathOf = (file: string) => string;

/** GitHub takes a comment of 65,536 characters. Counting bytes is safe however it counts, and leaves room for headings. */
const MOST_BYTES = 60_000;
const SHOWN_UNFOLDED = 8;
const NAMED_IN_LINE = 3;
const NAMED_IN_DETAIL = 20;
const MOST_CAUSES = 5;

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

const countOf = (kind: string, count: number): string =>
  kind === 'node' ? t(plural(count, 'Node'), `${count} 个 Node`) : `${count} × ${kind}`;

function lineOf({ first, ids, others }: Group, pathOf: PathOf, mostNamed: number): string {
  const { kind, message, file, line } = first;
  const subject = ids[0] === kind ? kind : `${kind} ${abridged(ids.map(code), mostNamed)}`;
  const felt = others.length > mostNamed ? countOf('node', others.length) : others.map(code).join(', ');
  const affects = felt && t(` Affects ${felt}.`, ` 影响 ${felt}。`);
  return `- **${first.code}** ${subject}: ${prose(message)}${affects} <sub>${code(`${pathOf(file)}:${line}`)}</sub>`;
}

/** A change of access without its cause, which the Nodes that gain one tool need not share. */
function headlineOf({ first: { code: name, message, cause } }: Group): string | undefined {
  return name === 'access-gained' && cause
    ? message.slice(0, message.lastIndexOf(cause)).replace(/[:：] ?$/, '')
    : undefined;
}

/** One line for all who gain a tool, with the names and causes folded under it. */
function itemOf(groups: readonly Group[], pathOf: PathOf): string[] {
  const [first] = groups;
  const count = groups.reduce((sum, { ids }) => sum + ids.length, 0);
  if (!first || (groups.length === 1 && count <= NAMED_IN_LINE))
    return groups.map((group) => lineOf(group, pathOf, NAMED_IN_LINE));
  const { kind, code: name, message } = first.first;
  const details = groups.slice(0, MOST_CAUSES).map((group) => lineOf(group, pathOf, NAMED_IN_DETAIL));
  const rest = groups.length > MOST_CAUSES ? ['- …'] : [];
  return [
    `- **${name}** ${countOf(kind, count)}: ${prose(headlineOf(first) ?? message)}`,
    ...folded(t('Which, and why', '名单与原因'), [...details, ...rest]).map((text) => `  ${text}`.trimEnd()),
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
    const items = fitting([...groupBy(groups, (group) => headlineOf(group) ?? group).values()], (alike) =>
      itemOf(alike, pathOf),
    );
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
