// Questions in the manual's look. Ask only where `Context.interactive`. Esc, Ctrl-C and Ctrl-D cancel.
import { t } from '../../server/engine/api/base.ts';
import { box, boxRoom, hanging } from './layout.ts';
import { stderr } from './output.ts';
import { ask, type Typing } from './question-loop.ts';
import { oneLine, sanitize } from './sanitize.ts';
import { bold, cyan, dim, inverse, red } from './style.ts';
import { charactersOf, clipEnd, padEnd, widest, widthOf } from './width.ts';

const MOST_ROWS = 10;

export interface TextQuestion {
  /** A line above, such as `Add MCP server`. */
  readonly title?: string;
  /** Such as `Server name`. */
  readonly label: string;
  readonly initial?: string;
  /** Shows a dot for each character. */
  readonly masked?: boolean;
  readonly signal?: AbortSignal;
  /** Returns what is wrong with the text, if anything. */
  validate?(text: string): string | undefined;
}

export interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  /** Shown beside the label, and searched by the filter too. */
  readonly hint?: string;
  /** What the filter searches in place of the hint. */
  readonly keywords?: string;
}

export interface Selection<Value> {
  readonly title: string;
  readonly choices: readonly Choice<Value>[];
  /** A last entry that neither filtering nor scrolling hides, such as `New Ability`. */
  readonly extra?: Choice<Value>;
  readonly initial?: Value;
}

export interface Confirmation {
  /** Such as `Delete ability`. */
  readonly title: string;
  readonly lines: readonly string[];
  /** The button that goes ahead, such as `Delete`. */
  readonly action: string;
  /** Starts on that button, for a change that loses nothing. */
  readonly isHarmless?: boolean;
}

const indented = (text: string): string[] => hanging('  ', text, stderr.columns);
const keysHelp = (first = ''): string[] =>
  indented(dim(first + t('Enter confirm · Esc cancel', 'Enter 确认 · Esc 取消')));

function withCursor({ text, cursor }: Typing): string {
  const [under] = charactersOf(text.slice(cursor));
  if (under === undefined) return `${text}█`;
  return text.slice(0, cursor) + (stderr.hasColour ? inverse(under) : `▏${under}`) + text.slice(cursor + under.length);
}

/** Gives the text, or undefined if cancelled. */
export function askText(question: TextQuestion): Promise<string | undefined> {
  const title = question.title === undefined ? [] : indented(bold(question.title));
  return ask({
    initial: question.initial,
    signal: question.signal,
    keepsLines: question.masked,
    check: (text) => question.validate?.(text),
    draw({ text, cursor, state, problem }) {
      const shown = question.masked ? '•'.repeat(text.length) : text;
      const line = `  ${question.label}: ${state === 'open' ? withCursor({ text: shown, cursor }) : shown}`;
      if (state !== 'open') return [...title, state === 'cancelled' ? dim(line) : line];
      return [...title, line, ...(problem ? indented(red(problem)) : []), ...keysHelp()];
    },
  });
}

/** Gives the chosen value, or undefined if cancelled. */
export async function askSelect<Value>(selection: Selection<Value>): Promise<Value | undefined> {
  const { title, choices, extra } = selection;
  const labelWidth = widest(choices.map((choice) => oneLine(choice.label)));
  let filter = '';
  let matches = choices;
  let at = Math.max(
    0,
    choices.findIndex((choice) => choice.value === selection.initial),
  );
  let top = 0;
  const current = (): Choice<Value> | undefined => matches[at] ?? extra;
  const pageRows = (): number => Math.max(1, Math.min(MOST_ROWS, (process.stderr.rows || 24) - 7));
  const noMatch = t('No match', '没有匹配项');

  const row = (choice: Choice<Value>): string => {
    const label = padEnd(oneLine(choice.label), Math.min(labelWidth, stderr.columns / 2));
    const start = choice === current() ? cyan(`● ${label}`) : `  ${label}`;
    return clipEnd(`  ${start}  ${dim(oneLine(choice.hint ?? ''))}`, stderr.columns - 1);
  };

  const answer = await ask({
    check: () => (current() ? undefined : noMatch),
    onKey({ name }, text) {
      if (text !== filter) {
        filter = text;
        matches = matching(choices, text);
        at = 0;
      }
      const count = Math.max(1, matches.length + (extra ? 1 : 0));
      if (name === 'up') at = (at + count - 1) % count;
      else if (name === 'down' || name === 'tab') at = (at + 1) % count;
      else if (name === 'pageup') at = Math.max(0, at - pageRows());
      else if (name === 'pagedown') at = Math.min(count - 1, at + pageRows());
    },
    draw(screen) {
      const heading = `  ${bold(oneLine(title))}`;
      if (screen.state === 'cancelled') return [dim(heading)];
      if (screen.state === 'answered') return [`${heading}  ${cyan(oneLine(current()?.label ?? ''))}`];
      const rows = pageRows();
      top = Math.max(0, Math.min(Math.max(top, at - rows + 1), at, matches.length - rows));
      const place = matches.length > rows ? `${Math.min(at + 1, matches.length)}/${matches.length} · ` : '';
      const canFilter = choices.length > rows ? t('type to filter · ', '输入以筛选 · ') : '';
      return [
        filter === '' ? heading : `${heading}  ${withCursor(screen)}`,
        ...matches.slice(top, top + rows).map(row),
        ...(matches.length === 0 && filter !== '' ? [`    ${dim(noMatch)}`] : []),
        ...(extra ? [row(extra)] : []),
        ...keysHelp(place + canFilter + t('↑↓ select · ', '↑↓ 选择 · ')),
      ];
    },
  });
  return answer === undefined ? undefined : current()?.value;
}

/** Those that hold the text, an exact label first. */
function matching<Value>(choices: readonly Choice<Value>[], text: string): Choice<Value>[] {
  const wanted = text.trim().toLowerCase();
  const isExact = (choice: Choice<Value>): number => Number(choice.label.toLowerCase() === wanted);
  return choices
    .filter((choice) => `${choice.label} ${choice.keywords ?? choice.hint ?? ''}`.toLowerCase().includes(wanted))
    .sort((a, b) => isExact(b) - isExact(a));
}

/** The boxed preview, with Cancel selected. No letter answers it, so text that was typed ahead cannot say yes. */
export async function askConfirm({ title, lines, action, isHarmless = false }: Confirmation): Promise<boolean> {
  let agreed = isHarmless;
  const answer = await ask({
    onKey({ name }) {
      if (name === 'left' || name === 'right') agreed = name === 'right';
      else if (name === 'tab' || name === 'up' || name === 'down') agreed = !agreed;
    },
    draw({ state }) {
      const chosen = agreed && state !== 'cancelled';
      const cancelLabel = t('Cancel', '取消');
      const cancel = chosen ? `  ${cancelLabel}` : bold(cyan(`● ${cancelLabel}`));
      const go = chosen ? bold((isHarmless ? cyan : red)(`● ${sanitize(action)}`)) : `  ${sanitize(action)}`;
      const gap = Math.max(1, Math.min(28, boxRoom(lines, stderr.columns) - widthOf(cancel + go) - 2));
      const frame = box(title, [...lines, '', cancel + ' '.repeat(gap) + go], stderr.columns);
      return state === 'open' ? [...frame, ...keysHelp(t('←→ select · ', '←→ 选择 · '))] : frame;
    },
  });
  return answer !== undefined && agreed;
}
